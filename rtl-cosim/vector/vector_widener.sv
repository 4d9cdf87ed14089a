// Brings a step's elements of one source to the width at which the lanes work.
module vector_widener
  import vector_pkg::*;
(
  input  logic       enable_i,
  input  row_t       row_i,
  input  width_t     from_i,
  input  width_t     to_i,
  input  logic       signed_i,
  input  logic [1:0] step_i,
  output row_t       row_o
);

  logic [63:0] part;

  always_comb begin
    part  = '0;
    row_o = row_i;
    if (enable_i && from_i != to_i) begin
      if (to_i - from_i == 3'd2) part = 64'(row_i[step_i]);
      else part = step_i[0] ? row_i[3:2] : row_i[1:0];
      for (int i = 0; i < Lanes; i++) begin
        if (to_i == Width16) begin
          row_o[i] = {{8{signed_i && part[16*i+15]}}, part[16*i+8+:8],
                      {8{signed_i && part[16*i+7]}}, part[16*i+:8]};
        end else if (from_i == Width16) begin
          row_o[i] = {{16{signed_i && part[16*i+15]}}, part[16*i+:16]};
        end else begin
          row_o[i] = {{24{signed_i && part[8*i+7]}}, part[8*i+:8]};
        end
      end
    end
  end

endmodule

// Brings a step's elements of one source to the width at which the lanes work.
module vector_widener
  import vector_pkg::*;
#(
  parameter int unsigned Lanes = 4
) (
  input  logic                    enable_i,
  input  logic [3:0][8*Lanes-1:0] row_i,
  input  width_t                  from_i,
  input  width_t                  to_i,
  input  logic                    signed_i,
  input  offset_t                 offset_i,  // Where the step's elements start in the source.
  output logic [Lanes-1:0][31:0]  row_o
);

  logic [1:0]          quarter;
  logic [16*Lanes-1:0] part;

  always_comb begin
    quarter = '0;
    part    = '0;
    row_o   = row_i;
    if (enable_i && from_i != to_i) begin
      quarter = 2'(32'(offset_i) / Lanes);
      part    = {row_i[{quarter[1], 1'b1}], row_i[quarter]};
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

// viota and vid: each element gets the number of counted elements before it.
module vector_indexer
  import vector_pkg::*;
#(
  parameter  int unsigned Lanes    = 4,
  localparam int unsigned RowBytes = 4 * Lanes
) (
  input  logic                  clk_i,

  input  logic                  enable_i,
  input  logic                  advance_i,
  input  logic                  counts_all_i,
  input  width_t                width_i,
  input  count_t                first_i,
  input  logic [RowBytes-1:0]   counted_i,
  output logic [8*RowBytes-1:0] result_o
);

  count_t count_d, count_q;

  always_comb begin
    count_d  = '0;
    result_o = '0;
    if (enable_i) begin
      count_d = counts_all_i || first_i == '0 ? first_i : count_q;
      for (int unsigned i = 0; i < RowBytes; i++) begin
        if (width_i == Width8) result_o[8*i+:8] = 8'(count_d);
        if (width_i == Width16 && i < 2 * Lanes) result_o[16*(i%(2*Lanes))+:16] = 16'(count_d);
        if (width_i == Width32 && i < Lanes) result_o[32*(i%Lanes)+:32] = 32'(count_d);
        count_d += count_t'(counts_all_i || counted_i[i]);
      end
    end
  end

  always_ff @(posedge clk_i) begin
    if (!enable_i) count_q <= '0;
    else if (advance_i) count_q <= count_d;
  end

endmodule

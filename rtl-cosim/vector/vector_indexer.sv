// viota and vid: each element gets the number of counted elements before it.
module vector_indexer
  import vector_pkg::*;
(
  input  logic            clk_i,

  input  logic            enable_i,
  input  logic            advance_i,
  input  logic            counts_all_i,
  input  width_t          width_i,
  input  logic [6:0]      first_i,
  input  flags_t          active_i,
  input  logic [Vlen-1:0] source_i,
  output row_t            result_o
);

  count_t          count_d, count_q;
  flags_t          counted;
  logic [Vlen-1:0] numbers;

  always_comb begin
    {count_d, counted} = '0;
    numbers = '0;
    if (enable_i) begin
      counted = source_i[{first_i[6:4], 4'h0}+:RowBytes] >> first_i[3:0] & active_i;
      count_d = counts_all_i || first_i == '0 ? count_t'(first_i) : count_q;
      for (int i = 0; i < RowBytes; i++) begin
        if (width_i == Width8) numbers[8*i+:8] = count_d;
        if (width_i == Width16 && i < 8) numbers[16*(i%8)+:8] = count_d;
        if (width_i == Width32 && i < 4) numbers[32*(i%4)+:8] = count_d;
        count_d += count_t'(counts_all_i || counted[i]);
      end
    end
    result_o = numbers;
  end

  always_ff @(posedge clk_i) begin
    if (enable_i && advance_i) count_q <= count_d;
  end

endmodule

// Execute 2: adds d to the products. One adder for each word serves all widths, because the top
// bit of each lane is kept out of it, which stops the carry there.
module csram_accumulator
  import csram_pkg::*;
(
  input  lanes_e lanes_i,
  input  line_t  products_i,
  input  line_t  d_i,
  output line_t  sums_o
);

  logic [31:0] tops;

  always_comb begin
    unique case (lanes_i)
      ByteLanes: tops = 32'h8080_8080;
      HalfLanes: tops = 32'h8000_8000;
      default:   tops = 32'h8000_0000;
    endcase
  end

  function automatic logic [31:0] add(logic [31:0] x, logic [31:0] y);
    return ((x & ~tops) + (y & ~tops)) ^ ((x ^ y) & tops);
  endfunction

  always_comb begin
    for (int i = 0; i < LineWidth; i += 32) sums_o[i+:32] = add(products_i[i+:32], d_i[i+:32]);
  end

endmodule

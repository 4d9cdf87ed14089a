// The product of two polynomials of 16 coefficients, a cycle later: four levels of Karatsuba around
// 81 field multipliers.
/* verilator tracing_off */
module mckeycutter_goppa_karatsuba
  import mckeycutter_pkg::*;
(
  input  logic       clk_i,
  input  logic       wide_i,

  input  logic       multiply_i,
  input  gf_t [15:0] left_i,
  input  gf_t [15:0] right_i,
  output gf_t [30:0] product_o
);

  localparam int Levels = 4;
  localparam int Leaves = 3 ** Levels;

  // A level's polynomials, one after another. No level has more coefficients than the last.
  typedef gf_t [Leaves-1:0] level_t;

  // Each level turns a polynomial into three: its low half, its high half, and their sum.
  function automatic level_t split(gf_t [15:0] operand);
    level_t whole, parts;
    whole = level_t'(operand);
    for (int level = 0; level < Levels; level++) begin
      parts = '0;
      for (int node = 0; node < 3 ** level; node++) begin
        for (int i = 0; i < 8 >> level; i++) begin
          int  half;
          gf_t low, high;
          half = 8 >> level;
          low  = whole[2*node*half+i];
          high = whole[(2*node+1)*half+i];
          parts[3*node*half+i]     = low;
          parts[(3*node+1)*half+i] = high;
          parts[(3*node+2)*half+i] = low ^ high;
        end
      end
      whole = parts;
    end
    return whole;
  endfunction

  // Each level makes one product of three: low + (low + high + sum) y^half + high y^(2 half).
  function automatic gf_t [30:0] combine(level_t leaves);
    level_t whole, parts;
    parts = leaves;
    for (int level = Levels - 1; level >= 0; level--) begin
      whole = '0;
      for (int node = 0; node < 3 ** level; node++) begin
        for (int i = 0; i < (16 >> level) - 1; i++) begin
          int  half, length, base;
          gf_t low, high, sum;
          half   = 8 >> level;
          length = 2 * half - 1;
          base   = node * (2 * length + 1);
          low    = parts[3*node*length+i];
          high   = parts[(3*node+1)*length+i];
          sum    = parts[(3*node+2)*length+i];
          whole[base+i] ^= low;
          whole[base+half+i] ^= low ^ high ^ sum;
          whole[base+2*half+i] ^= high;
        end
      end
      parts = whole;
    end
    return parts[30:0];
  endfunction

  function automatic level_t multiply_leaves(level_t left, level_t right, logic wide);
    level_t products;
    for (int i = 0; i < Leaves; i++) products[i] = gf_multiply(left[i], right[i], wide);
    return products;
  endfunction

  always_ff @(posedge clk_i) begin
    if (multiply_i) product_o <= combine(multiply_leaves(split(left_i), split(right_i), wide_i));
  end

endmodule
/* verilator tracing_on */

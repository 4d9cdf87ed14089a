// The parameter sets and their fields.
package mckeycutter_pkg;
  import mckeycutter_encoding_pkg::*;

  localparam int unsigned GfBits = 13;

  // An element of either field. In the smaller one, the top bit is zero.
  typedef logic [GfBits-1:0] gf_t;
  typedef logic [2:0] set_t;

  typedef struct packed {
    logic        wide;       // m is 13, not 12.
    logic [13:0] n;
    logic [7:0]  t;
    logic [10:0] rows;
    logic [9:0]  row_bytes;  // The bytes in a row of the public key.
  } sizes_t;

  function automatic sizes_t sizes_of(set_t set);
    unique case (set)
      Set348864:  return '{1'b0, 14'd3488, 8'd64, 11'd768, 10'd340};
      Set460896:  return '{1'b1, 14'd4608, 8'd96, 11'd1248, 10'd420};
      Set6688128: return '{1'b1, 14'd6688, 8'd128, 11'd1664, 10'd628};
      Set6960119: return '{1'b1, 14'd6960, 8'd119, 11'd1547, 10'd677};
      default:    return '{1'b1, 14'd8192, 8'd128, 11'd1664, 10'd816};
    endcase
  endfunction

  // Modulo z^13 + z^4 + z^3 + z + 1 if wide, and z^12 + z^3 + 1 if not. Two folds reduce a product.
  function automatic gf_t gf_reduce(logic [24:0] product, logic wide);
    logic [24:0] rest, high;
    rest = product;
    for (int fold = 0; fold < 2; fold++) begin
      high = wide ? rest >> 13 : rest >> 12;
      rest = wide ? (rest & 25'h1fff) ^ high ^ (high << 1) ^ (high << 3) ^ (high << 4)
                  : (rest & 25'h0fff) ^ high ^ (high << 3);
    end
    return gf_t'(rest);
  endfunction

  function automatic gf_t gf_multiply(gf_t a, gf_t b, logic wide);
    logic [24:0] product;
    product = '0;
    for (int i = 0; i < GfBits; i++) product ^= (25'(a) << i) & {25{b[i]}};
    return gf_reduce(product, wide);
  endfunction
endpackage

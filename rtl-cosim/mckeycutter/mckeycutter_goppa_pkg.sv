// What the units that make and evaluate the Goppa polynomial share.
package mckeycutter_goppa_pkg;
  import mckeycutter_pkg::*;

  localparam int unsigned MaxDegree = 128;
  localparam int unsigned VectorLanes = 32;

  // Counts coefficients, rows or columns, up to and including t.
  typedef logic [7:0] degree_t;
  typedef gf_t [VectorLanes-1:0] gf_vector_t;

  // verilator lint_off UNUSEDSIGNAL
  function automatic degree_t degree_of(set_t set);
    sizes_t sizes;
    sizes = sizes_of(set);
    return sizes.t;
  endfunction

  function automatic logic field_is_wide(set_t set);
    sizes_t sizes;
    sizes = sizes_of(set);
    return sizes.wide;
  endfunction
  // verilator lint_on UNUSEDSIGNAL

  // From 1, m - 1 of these steps lead to value^(2^m - 2), which is the inverse.
  function automatic gf_t inversion_step(gf_t so_far, gf_t value, logic wide);
    gf_t         product;
    logic [24:0] square;
    product = gf_multiply(so_far, value, wide);
    square  = '0;
    for (int i = 0; i < GfBits; i++) square[2*i] = product[i];
    return gf_reduce(square, wide);
  endfunction
endpackage

// The FFT with the multipliers that it borrows.
module goppa_fft_bench
  import mckeycutter_pkg::*;
  import mckeycutter_goppa_pkg::*;
(
  input  logic       clk_i,
  input  logic       rst_ni,
  input  logic       clear_i,
  input  set_t       set_i,
  input  logic       coefficient_valid_i,
  input  logic       coefficient_last_i,
  input  logic [6:0] coefficient_index_i,
  input  gf_t        coefficient_i,
  output logic       done_o,
  input  gf_t        point_i,
  output gf_t        value_o
);

  logic       multiply;
  gf_vector_t left, right, product;

  mckeycutter_goppa_fft u_fft (
    .multiply_o(multiply), .left_o(left), .right_o(right), .product_i(product),
    .wipe_i(1'b0), .wipe_index_i('0), .*
  );
  mckeycutter_goppa_multipliers u_multipliers (
    .multiply_i(multiply), .left_i(left), .right_i(right), .product_o(product), .*
  );

endmodule

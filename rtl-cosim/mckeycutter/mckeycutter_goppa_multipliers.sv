// The 32 field multipliers that the elimination and the FFT share. Products come a cycle later.
/* verilator tracing_off */
module mckeycutter_goppa_multipliers
  import mckeycutter_pkg::*;
  import mckeycutter_goppa_pkg::*;
(
  input  logic       clk_i,
  input  set_t       set_i,

  input  logic       multiply_i,
  input  gf_vector_t left_i,
  input  gf_vector_t right_i,
  output gf_vector_t product_o
);

  logic wide;
  assign wide = field_is_wide(set_i);

  always_ff @(posedge clk_i) begin
    if (multiply_i) begin
      for (int i = 0; i < VectorLanes; i++) begin
        product_o[i] <= gf_multiply(left_i[i], right_i[i], wide);
      end
    end
  end

endmodule
/* verilator tracing_on */

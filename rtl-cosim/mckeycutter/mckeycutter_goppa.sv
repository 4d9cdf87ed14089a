// Makes the Goppa polynomial g, the minimal polynomial of beta, and its value at every point.
// Most wide data is kept out of the waves, since tracing each element is slow to compile.
module mckeycutter_goppa
  import mckeycutter_pkg::*;
  import mckeycutter_goppa_pkg::*;
(
  input  logic       clk_i,
  input  logic       rst_ni,
  input  logic       clear_i,
  input  set_t       set_i,
  input  logic       wipe_i,
  input  logic [9:0] wipe_index_i,

  // The t coefficients of beta arrive in order, and the last one starts the work.
  input  logic       beta_valid_i,
  input  gf_t        beta_i,

  output logic       done_o,
  output logic       singular_o,

  // Once done, each of these ports answers in the next cycle.
  input  logic [6:0] coefficient_index_i,
  output gf_t        coefficient_o,
  input  gf_t        point_i,
  output gf_t        value_o
);

  logic       clk, working_q, index_is_new;
  set_t       set_q;
  logic [6:0] coefficient_index_q;
  gf_t        point_q;

  // Work ends with a first read of both ports. An answer then stays right until its index changes.
  assign index_is_new = coefficient_index_i != coefficient_index_q || point_i != point_q;

  cache_clock_gate u_clock_gate (
    .clk_i,
    .enable_i(!rst_ni || clear_i || wipe_i || beta_valid_i || working_q ||
              (done_o && index_is_new)),
    .clk_o   (clk)
  );

  always_ff @(posedge clk or negedge rst_ni) begin
    if (!rst_ni) begin
      working_q           <= 1'b0;
      set_q               <= '0;
      coefficient_index_q <= '0;
      point_q             <= '0;
    end else begin
      working_q           <= !clear_i && !done_o && (working_q || beta_valid_i);
      coefficient_index_q <= coefficient_index_i;
      point_q             <= point_i;
      // The parameter set can be registered, since nothing needs it before beta's second
      // coefficient.
      if (beta_valid_i) set_q <= set_i;
    end
  end

  logic       element_valid, element_last;
  logic [6:0] element_row;
  degree_t    element_column;
  gf_t        element;

  mckeycutter_goppa_powers u_powers (
    .clk_i           (clk),
    .rst_ni,
    .clear_i,
    .wipe_i,
    .set_i           (set_q),
    .beta_valid_i,
    .beta_i,
    .element_valid_o (element_valid),
    .element_last_o  (element_last),
    .element_row_o   (element_row),
    .element_column_o(element_column),
    .element_o       (element)
  );

  logic       solver_multiplies, fft_multiplies;
  /* verilator tracing_off */
  gf_vector_t solver_left, fft_left, fft_right, product;
  /* verilator tracing_on */
  gf_t        solver_right;

  mckeycutter_goppa_multipliers u_multipliers (
    .clk_i     (clk),
    .set_i     (set_q),
    .multiply_i(solver_multiplies || fft_multiplies || wipe_i),
    .left_i    (solver_multiplies ? solver_left : fft_left),
    .right_i   (solver_multiplies ? {VectorLanes{solver_right}} : fft_right),
    .product_o (product)
  );

  logic       solution_valid, solution_last;
  logic [6:0] solution_index;
  gf_t        solution;

  mckeycutter_goppa_solver u_solver (
    .clk_i           (clk),
    .rst_ni,
    .clear_i,
    .wipe_i,
    .wipe_index_i,
    .set_i           (set_q),
    .element_valid_i (element_valid),
    .element_last_i  (element_last),
    .element_row_i   (element_row),
    .element_column_i(element_column),
    .element_i       (element),
    .multiply_o      (solver_multiplies),
    .left_o          (solver_left),
    .right_o         (solver_right),
    .product_i       (product),
    .solution_valid_o(solution_valid),
    .solution_last_o (solution_last),
    .solution_index_o(solution_index),
    .solution_o      (solution),
    .singular_o
  );

  mckeycutter_goppa_fft u_fft (
    .clk_i              (clk),
    .rst_ni,
    .clear_i,
    .wipe_i,
    .wipe_index_i       (wipe_index_i[6:0]),
    .set_i              (set_q),
    .coefficient_valid_i(solution_valid),
    .coefficient_last_i (solution_last),
    .coefficient_index_i(solution_index),
    .coefficient_i      (solution),
    .multiply_o         (fft_multiplies),
    .left_o             (fft_left),
    .right_o            (fft_right),
    .product_i          (product),
    .done_o,
    .point_i,
    .value_o
  );

  // The FFT transforms its copy in place.
  gf_t coefficients_q[MaxDegree];

  always_ff @(posedge clk) begin
    if (solution_valid || wipe_i) begin
      coefficients_q[wipe_i ? wipe_index_i[6:0] : solution_index] <= solution;
    end
    if (done_o || wipe_i) coefficient_o <= coefficients_q[coefficient_index_i];
  end

endmodule

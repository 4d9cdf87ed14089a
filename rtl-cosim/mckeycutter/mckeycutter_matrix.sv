// Part B: takes the permutation and the Goppa polynomial's values, and gives out the public key.
// Its clock runs only while it has something to do.
module mckeycutter_matrix
  import mckeycutter_pkg::*;
  import mckeycutter_matrix_pkg::*;
#(
  parameter int unsigned ArraySize = 160,
  parameter int unsigned Stages = 80
) (
  input  logic                 clk_i,
  input  logic                 rst_ni,
  input  logic                 clear_i,
  input  set_t                 set_i,
  input  logic                 wipe_i,
  input  logic [10:0]          wipe_index_i,

  // Loads pi(j) and g(alpha_j), for all j < q in order.
  input  logic                 load_valid_i,
  input  gf_t                  load_index_i,
  input  gf_t                  load_value_i,
  output logic                 loaded_o,

  input  logic                 start_i,
  output logic                 done_o,
  output logic                 singular_o,

  // One block's share of a row of the key, and where in the key it goes.
  output logic                 row_valid_o,
  input  logic                 row_ready_i,
  output logic [ArraySize-1:0] row_data_o,
  output logic [5:0]           row_bytes_o,
  output logic [20:0]          row_offset_o,

  // For the index i, pair_o gives pi(2i + 1) and pi(2i) in the next cycle. This works once they are
  // loaded, except during the elimination.
  input  logic [11:0]          pair_index_i,
  output logic [31:0]          pair_o
);

  logic clk, loading, started_q, running, busy, was_busy_q;
  logic [11:0] pair_index_q;
  set_t set_q;
  sizes_t sizes, unused_sizes;
  logic import_valid, import_ready;
  logic [ArraySize-1:0] import_data;

  assign sizes = sizes_of(set_q);
  assign unused_sizes = sizes;
  assign running = started_q && !done_o;
  assign busy = clear_i || wipe_i || load_valid_i || loading || start_i || running;

  // After one more edge, pair_o stays right for as long as its index stays the same.
  cache_clock_gate u_clock_gate (
    .clk_i,
    .enable_i(!rst_ni || busy || was_busy_q || (loaded_o && pair_index_i != pair_index_q)),
    .clk_o   (clk)
  );

  always_ff @(posedge clk or negedge rst_ni) begin
    if (!rst_ni) begin
      started_q <= 1'b0;
      was_busy_q <= 1'b0;
      pair_index_q <= '0;
      set_q <= '0;
    end else begin
      started_q <= !clear_i && (started_q || start_i);
      was_busy_q <= busy;
      pair_index_q <= pair_index_i;
      // The parameter set can be registered, since nothing needs it before a load's second cycle.
      if (load_valid_i) set_q <= set_i;
    end
  end

  mckeycutter_h_generator #(.ArraySize(ArraySize)) u_generator (
    .clk_i      (clk),
    .rst_ni,
    .clear_i,
    .wipe_i,
    .wipe_index_i(wipe_index_i[7:0]),
    .set_i      (set_q),
    .load_valid_i,
    .load_index_i,
    .load_value_i,
    .loading_o  (loading),
    .loaded_o,
    .run_i      (running),
    .row_valid_o(import_valid),
    .row_ready_i(import_ready),
    .row_data_o (import_data),
    .pair_index_i,
    .pair_o
  );

  mckeycutter_systemizer #(.ArraySize(ArraySize), .Stages(Stages)) u_systemizer (
    .clk_i         (clk),
    .rst_ni,
    .clear_i,
    .wipe_i,
    .wipe_index_i,
    .rows_i        (sizes.rows),
    .key_columns_i (sizes.n - column_t'(sizes.rows)),
    .import_valid_i(import_valid),
    .import_ready_o(import_ready),
    .import_data_i (import_data),
    .row_valid_o,
    .row_ready_i,
    .row_data_o,
    .row_bytes_o,
    .row_offset_o,
    .done_o,
    .singular_o
  );

endmodule

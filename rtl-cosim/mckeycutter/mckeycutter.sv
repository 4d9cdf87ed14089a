// A Classic McEliece key generator. docs/reference/blocks/mckeycutter.md specifies it, and its
// section "RTL" describes these ports.
module mckeycutter
  import mckeycutter_job_pkg::*;
  import mckeycutter_pkg::*;
#(
  parameter int unsigned ArraySize  = 160,
  parameter int unsigned Stages     = 80,
  parameter int unsigned SorterOnly = 0    // 1 leaves out all that only a key needs.
) (
  input  logic                 clk_i,
  input  logic                 rst_ni,
  input  logic [31:0]          ram_base_i,
  input  logic [31:0]          ram_size_i,
  output logic [8:0]           array_size_o,
  output logic [8:0]           stages_o,
  output logic                 sorter_only_o,

  input  logic                 core_req_i,
  output logic                 core_gnt_o,
  /* verilator lint_off UNUSEDSIGNAL */  // The bus has decoded the high bits.
  input  logic [31:0]          core_addr_i,
  /* verilator lint_on UNUSEDSIGNAL */
  input  logic                 core_we_i,
  input  logic [3:0]           core_be_i,
  input  logic [31:0]          core_wdata_i,
  output logic                 core_rvalid_o,
  output logic [31:0]          core_rdata_o,
  output logic                 core_err_o,

  output logic                 dma_req_o,
  input  logic                 dma_gnt_i,
  output logic [31:0]          dma_addr_o,
  output logic                 dma_we_o,
  output logic [3:0]           dma_be_o,
  output logic [31:0]          dma_wdata_o,
  input  logic                 dma_rvalid_i,
  input  logic [31:0]          dma_rdata_i,
  input  logic                 dma_err_i,

  output logic                 busy_o,
  output logic                 irq_o,

  // For observation: an attempt begins, and a row of a column block leaves the systemizer.
  output logic                 attempt_o,
  output logic                 row_taken_o,
  output logic [ArraySize-1:0] row_data_o,
  output logic [5:0]           row_bytes_o,
  output logic [20:0]          row_offset_o
);

  localparam bit MakesKeys = SorterOnly == 0;
  // A wipe takes a cycle for each word of the deepest memory, which holds a line's instructions
  // unless the sorter is alone.
  localparam int unsigned WipeCycles =
      MakesKeys ? mckeycutter_matrix_pkg::instruction_depth(ArraySize)
                : mckeycutter_sorter_pkg::SorterWipeCycles;

  logic        wipe;
  logic [11:0] wipe_index;

  job_t       job;
  arguments_t arguments;
  logic       start, finish;
  word_t      keys, attempts;

  logic       clear_a, expanding, key_valid, keys_done;
  logic       sort, sorted, equal_keys, goppa_done, goppa_singular;
  logic [3:0] run_bits;
  word_t      key, sorted_word;
  gf_t        rank, sorted_index;

  logic       handover, handed_over, loaded;
  logic       clear_b, eliminate, matrix_done, matrix_singular, row_valid, row_ready;
  word_t      key_address, row_address, header, pair;

  logic       read, stop_reading, read_valid, write, writing, moves_row, dma_idle;
  word_t      read_address, read_data, write_address;
  count_t     read_words, write_words, write_index;
  logic       writes_header_q;

  assign array_size_o  = 9'(ArraySize);
  assign stages_o      = 9'(Stages);
  assign sorter_only_o = !MakesKeys;
  assign core_gnt_o    = 1'b1;
  assign row_ready     = job.measure || moves_row;
  assign row_taken_o   = row_valid && row_ready;

  always_ff @(posedge clk_i) writes_header_q <= write_index < count_t'(HeaderWords);

  mckeycutter_registers #(
    .MakesKeys(MakesKeys)
  ) u_registers (
    .clk_i,
    .rst_ni,
    .ram_base_i,
    .ram_size_i,
    .req_i      (core_req_i),
    .offset_i   (core_addr_i[11:0]),
    .we_i       (core_we_i),
    .be_i       (core_be_i),
    .wdata_i    (core_wdata_i),
    .rvalid_o   (core_rvalid_o),
    .rdata_o    (core_rdata_o),
    .err_o      (core_err_o),
    .start_o    (start),
    .job_o      (job),
    .arguments_o(arguments),
    .finish_i   (finish),
    .keys_i     (keys),
    .attempts_i (attempts),
    .bus_error_i(dma_rvalid_i && dma_err_i),
    .busy_o,
    .irq_o
  );

  mckeycutter_controller #(
    .WipeCycles(WipeCycles),
    .MakesKeys (MakesKeys)
  ) u_controller (
    .clk_i,
    .rst_ni,
    .start_i        (start),
    .job_i          (job),
    .arguments_i    (arguments),
    .finish_o       (finish),
    .keys_o         (keys),
    .attempts_o     (attempts),
    .wipe_o         (wipe),
    .wipe_index_o   (wipe_index),
    .clear_a_o      (clear_a),
    .attempt_o,
    .a_done_i       (!expanding && sorted && goppa_done),
    .a_failed_i     (equal_keys || goppa_singular),
    .sort_o         (sort),
    .run_bits_o     (run_bits),
    .sorted_i       (sorted),
    .handover_o     (handover),
    .handed_over_i  (handed_over),
    .clear_b_o      (clear_b),
    .loaded_i       (loaded),
    .eliminate_o    (eliminate),
    .b_done_i       (matrix_done),
    .b_failed_i     (matrix_singular),
    .key_address_o  (key_address),
    .read_o         (read),
    .read_address_o (read_address),
    .read_words_o   (read_words),
    .stop_reading_o (stop_reading),
    .read_valid_i   (read_valid),
    .write_o        (write),
    .write_address_o(write_address),
    .write_words_o  (write_words),
    .writing_i      (writing),
    .dma_idle_i     (dma_idle)
  );

  mckeycutter_sorter #(
    .KeepsSatellites(MakesKeys)
  ) u_sorter (
    .clk_i,
    .rst_ni,
    .clear_i     (clear_a),
    .wipe_i      (wipe),
    .wipe_index_i(wipe_index),
    .load_valid_i(job.sort ? read_valid : key_valid),
    .load_key_i  (job.sort ? read_data : key),
    .start_i     (sort || keys_done),
    .run_bits_i  (run_bits),
    .done_o      (sorted),
    .equal_o     (equal_keys),
    .index_i     (job.sort ? gf_t'(write_index) : rank),
    .key_o       (sorted_word),
    .satellite_o (sorted_index)
  );

  if (!MakesKeys) begin : gen_no_keys
    assign {expanding, key_valid, key, keys_done, goppa_done, goppa_singular} = '0;
    assign {handed_over, rank, header, pair, loaded, matrix_done, matrix_singular} = '0;
    assign {row_valid, row_data_o, row_bytes_o, row_offset_o, row_address} = '0;

    logic unused_controls;
    assign unused_controls = ^{sorted_index, handover, clear_b, eliminate, key_address};
  end else begin : gen_keys
    logic       beta_valid, load_valid;
    logic [6:0] coefficient_index;
    seed_t      seed;
    gf_t        beta, point, value, coefficient, load_index, load_value;

    assign row_address = key_address + word_t'(row_offset_o);

    mckeycutter_expander u_expander (
      .clk_i,
      .rst_ni,
      .wipe_i      (wipe),
      .set_i       (job.set_id),
      .clear_i     (clear_a),
      .seed_valid_i(read_valid && !job.sort),
      .seed_word_i (read_data),
      .start_i     (attempt_o),
      .seed_o      (seed),
      .busy_o      (expanding),
      .key_valid_o (key_valid),
      .key_o       (key),
      .keys_done_o (keys_done),
      .beta_valid_o(beta_valid),
      .beta_o      (beta)
    );

    mckeycutter_goppa u_goppa (
      .clk_i,
      .rst_ni,
      .wipe_i             (wipe),
      .wipe_index_i       (wipe_index[9:0]),
      .set_i              (job.set_id),
      .clear_i            (clear_a),
      .beta_valid_i       (beta_valid),
      .beta_i             (beta),
      .done_o             (goppa_done),
      .singular_o         (goppa_singular),
      .coefficient_index_i(coefficient_index),
      .coefficient_o      (coefficient),
      .point_i            (point),
      .value_o            (value)
    );

    mckeycutter_handover u_handover (
      .clk_i,
      .rst_ni,
      .wipe_i             (wipe),
      .wipe_index_i       (wipe_index[6:0]),
      .set_i              (job.set_id),
      .start_i            (handover),
      .done_o             (handed_over),
      .rank_o             (rank),
      .index_i            (sorted_index),
      .point_o            (point),
      .value_i            (value),
      .coefficient_index_o(coefficient_index),
      .coefficient_i      (coefficient),
      .seed_i             (seed),
      .load_valid_o       (load_valid),
      .load_index_o       (load_index),
      .load_value_o       (load_value),
      .header_index_i     (7'(write_index)),
      .header_o           (header)
    );

    mckeycutter_matrix #(
      .ArraySize(ArraySize),
      .Stages   (Stages)
    ) u_matrix (
      .clk_i,
      .rst_ni,
      .wipe_i      (wipe),
      .wipe_index_i(wipe_index[10:0]),
      .set_i       (job.set_id),
      .clear_i     (clear_b),
      .load_valid_i(load_valid),
      .load_index_i(load_index),
      .load_value_i(load_value),
      .loaded_o    (loaded),
      .start_i     (eliminate),
      .row_valid_o (row_valid),
      .row_ready_i (row_ready),
      .row_data_o,
      .row_bytes_o,
      .row_offset_o,
      .done_o      (matrix_done),
      .singular_o  (matrix_singular),
      .pair_index_i(12'(write_index - count_t'(HeaderWords))),
      .pair_o      (pair)
    );
  end

  mckeycutter_mover #(
    .ArraySize(ArraySize)
  ) u_mover (
    .clk_i,
    .rst_ni,
    .wipe_i         (wipe),
    .read_i         (read),
    .read_address_i (read_address),
    .read_words_i   (read_words),
    .stop_reading_i (stop_reading),
    .read_valid_o   (read_valid),
    .read_data_o    (read_data),
    .write_i        (write),
    .write_address_i(write_address),
    .write_words_i  (write_words),
    .write_index_o  (write_index),
    .write_data_i   (job.sort ? sorted_word : writes_header_q ? header : pair),
    .writing_o      (writing),
    .row_valid_i    (row_valid && !job.measure),
    .row_ready_o    (moves_row),
    .row_data_i     (row_data_o),
    .row_bytes_i    (row_bytes_o),
    .row_address_i  (row_address),
    .idle_o         (dma_idle),
    .dma_req_o,
    .dma_gnt_i,
    .dma_addr_o,
    .dma_we_o,
    .dma_be_o,
    .dma_wdata_o,
    .dma_rvalid_i,
    .dma_rdata_i
  );

endmodule

// The vector unit, a CV-X-IF 1.0 coprocessor with an OBI port; docs/reference/blocks/vector.md
// gives its behaviour.
//
// One register stage holds the accepted instruction, and nothing executes before its commit. Every
// unit's logic is gated by its enable, so that an idle one neither toggles nor slows a simulation.
module vector
  import cvxif_pkg::*;
  import vector_pkg::*;
(
  input  logic        clk_i,
  input  logic        rst_ni,

  input  logic        x_compressed_valid_i,
  output logic        x_compressed_ready_o,
  input  logic [15:0] x_compressed_instr_i,
  input  hartid_t     x_compressed_hartid_i,
  output word_t       x_compressed_instr_o,
  output logic        x_compressed_accept_o,

  input  logic        x_issue_valid_i,
  output logic        x_issue_ready_o,
  input  word_t       x_issue_instr_i,
  input  hartid_t     x_issue_hartid_i,
  input  id_t         x_issue_id_i,
  output logic        x_issue_accept_o,
  output logic        x_issue_writeback_o,
  output read_flags_t x_issue_register_read_o,

  input  logic        x_register_valid_i,
  output logic        x_register_ready_o,
  input  hartid_t     x_register_hartid_i,
  input  id_t         x_register_id_i,
  input  word_t       x_register_rs1_i,
  input  word_t       x_register_rs2_i,
  input  word_t       x_register_rs3_i,
  input  read_flags_t x_register_rs_valid_i,

  input  logic        x_commit_valid_i,
  input  hartid_t     x_commit_hartid_i,
  input  id_t         x_commit_id_i,
  input  logic        x_commit_kill_i,

  output logic        x_result_valid_o,
  input  logic        x_result_ready_i,
  output hartid_t     x_result_hartid_o,
  output id_t         x_result_id_o,
  output word_t       x_result_data_o,
  output logic [4:0]  x_result_rd_o,
  output logic        x_result_we_o,

  output logic        data_req_o,
  input  logic        data_gnt_i,
  output word_t       data_addr_o,
  output logic        data_we_o,
  output logic [3:0]  data_be_o,
  output word_t       data_wdata_o,
  input  logic        data_rvalid_i,
  input  word_t       data_rdata_i,

  // The last instruction to be issued was rejected because this RTL leaves it out.
  output logic        unsupported_o
);

  // Only the issue channel's handshake counts, and no instruction has a third operand.
  logic unused_inputs;
  assign unused_inputs = ^{x_compressed_valid_i, x_compressed_instr_i, x_compressed_hartid_i,
                           x_register_valid_i, x_register_hartid_i, x_register_id_i,
                           x_register_rs3_i, x_commit_hartid_i};

  assign {x_compressed_ready_o, x_compressed_accept_o, x_compressed_instr_o} = {2'b10, 32'b0};

  instruction_t   instruction_d, instruction_q;
  word_t          scalar_d, scalar_q, argument_d, argument_q;
  configuration_t configuration;

  logic held, execute, retire;

  ///////////
  // Issue //
  ///////////

  logic        is_vector, unsupported, issued, take;
  issue_resp_t response;

  vector_decoder u_decoder (
    .valid_i        (x_issue_valid_i),
    .word_i         (x_issue_instr_i),
    .rs1_i          (x_register_rs1_i),
    .rs2_i          (x_register_rs2_i),
    .configuration_i(configuration),
    .vector_o       (is_vector),
    .response_o     (response),
    .unsupported_o  (unsupported),
    .instruction_o  (instruction_d),
    .scalar_o       (scalar_d),
    .argument_o     (argument_d)
  );

  cvxif_stage u_stage (
    .clk_i,
    .rst_ni,
    .issue_valid_i    (x_issue_valid_i),
    .issue_ready_i    (x_issue_ready_o),
    .issue_hartid_i   (x_issue_hartid_i),
    .issue_id_i       (x_issue_id_i),
    .issue_rd_i       (x_issue_instr_i[11:7]),
    .issue_writeback_i(response.writeback),
    .take_i           (take),
    .commit_valid_i   (x_commit_valid_i),
    .commit_id_i      (x_commit_id_i),
    .commit_kill_i    (x_commit_kill_i),
    .held_o           (held),
    .execute_o        (execute),
    .retire_i         (retire),
    .result_hartid_o  (x_result_hartid_o),
    .result_id_o      (x_result_id_o),
    .result_rd_o      (x_result_rd_o),
    .result_we_o      (x_result_we_o)
  );

  // Even a rejection waits for the held instruction, which may change the configuration.
  assign x_issue_ready_o =
      !(is_vector && held) && (response.register_read & ~x_register_rs_valid_i) == '0;
  assign x_register_ready_o = x_issue_ready_o;
  assign {x_issue_accept_o, x_issue_writeback_o, x_issue_register_read_o} = response;

  assign issued = x_issue_valid_i && x_issue_ready_o;
  assign take   = issued && response.accept;

  always_ff @(posedge clk_i or negedge rst_ni) begin
    if (!rst_ni) unsupported_o <= 1'b0;
    else if (issued) unsupported_o <= unsupported;
  end

  always_ff @(posedge clk_i) begin
    if (take) begin
      instruction_q <= instruction_d;
      scalar_q      <= scalar_d;
      argument_q    <= argument_d;
    end
  end

  /////////////
  // Execute //
  /////////////

  logic configures, accesses, computes;

  assign configures = execute && instruction_q.unit == UnitCsrs;
  assign accesses   = execute && instruction_q.unit == UnitMemory;
  assign computes   = execute && !configures && !accesses;
  assign data_we_o  = accesses && instruction_q.operation == OpStore;

  register_t  vs1, vs2, vd;
  row_t       vs1_row, vs2_row, vd_row, v0_row, write_data;
  flags_t     write_bytes;
  place_t     request_place, load_place;
  logic [3:0] load_bytes;
  word_t      csr_result, computed_result;
  logic       computed, accessed;

  vector_csrs u_csrs (
    .clk_i,
    .rst_ni,
    .enable_i       (configures),
    .retire_i       (retire),
    .operation_i    (instruction_q.operation),
    .scalar_i       (scalar_q),
    .argument_i     (argument_q),
    .result_o       (csr_result),
    .configuration_o(configuration)
  );

  vector_register_file u_registers (
    .clk_i,
    .rst_ni,
    .read_i       (computes),
    .vs1_i        (vs1),
    .vs2_i        (vs2),
    .vd_i         (vd),
    .vs1_o        (vs1_row),
    .vs2_o        (vs2_row),
    .vd_o         (vd_row),
    .v0_o         (v0_row),
    .write_bytes_i(write_bytes),
    .write_data_i (write_data),
    .store_i      (data_we_o),
    .store_place_i(request_place),
    .store_data_o (data_wdata_o),
    .load_bytes_i (load_bytes),
    .load_place_i (load_place),
    .load_data_i  (data_rdata_i)
  );

  vector_datapath u_datapath (
    .clk_i,
    .rst_ni,
    .enable_i      (computes),
    .result_ready_i(x_result_ready_i),
    .instruction_i (instruction_q),
    .scalar_i      (scalar_q),
    .vlmax_i       (vlmax_of(configuration.sew, configuration.lmul)),
    .done_o        (computed),
    .result_o      (computed_result),
    .vs1_o         (vs1),
    .vs2_o         (vs2),
    .vd_o          (vd),
    .vs1_i         (vs1_row),
    .vs2_i         (vs2_row),
    .vd_i          (vd_row),
    .v0_i          (v0_row),
    .write_bytes_o (write_bytes),
    .write_data_o  (write_data)
  );

  vector_load_store_unit u_load_store (
    .clk_i,
    .rst_ni,
    .enable_i       (accesses),
    .retire_i       (retire),
    .store_i        (data_we_o),
    .masked_i       (instruction_q.masked),
    .strided_i      (instruction_q.strided),
    .width_i        (instruction_q.width),
    .length_i       (instruction_q.length),
    .register_i     (instruction_q.vd.base),
    .base_i         (scalar_q),
    .stride_i       (argument_q),
    .v0_i           (v0_row),
    .done_o         (accessed),
    .request_place_o(request_place),
    .load_place_o   (load_place),
    .load_bytes_o   (load_bytes),
    .req_o          (data_req_o),
    .gnt_i          (data_gnt_i),
    .addr_o         (data_addr_o),
    .be_o           (data_be_o),
    .rvalid_i       (data_rvalid_i)
  );

  ////////////
  // Result //
  ////////////

  assign x_result_valid_o = configures || (accesses && accessed) || computed;
  assign x_result_data_o  = configures ? csr_result : computed_result;

  assign retire = x_result_valid_o && x_result_ready_i;

endmodule

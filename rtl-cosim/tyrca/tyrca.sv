// TYRCA as a CV-X-IF 1.0 coprocessor; docs/reference/blocks/tyrca.md gives the instructions.
//
// One register stage holds the accepted instruction. Nothing executes before the commit, so a kill
// has nothing to undo. The stage refills as its result leaves, for one instruction a cycle.
module tyrca
  import cvxif_pkg::*;
  import tyrca_pkg::*;
#(
  parameter int unsigned KeccakRoundsPerCycle = 1  // From 1 to 24.
) (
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
  output logic        x_result_we_o
);

  // The register channel's handshake repeats the issue channel's, and there is one hart.
  logic unused_inputs;
  assign unused_inputs = ^{x_compressed_valid_i, x_compressed_instr_i, x_compressed_hartid_i,
                           x_issue_instr_i[24:15], x_register_valid_i, x_register_hartid_i,
                           x_register_id_i, x_register_rs3_i, x_commit_hartid_i};

  // No instruction has a compressed form.
  assign x_compressed_ready_o  = 1'b1;
  assign x_compressed_instr_o  = '0;
  assign x_compressed_accept_o = 1'b0;

  unit_e      unit_q;
  operation_t operation_q;
  word_t      rs1_q, rs2_q;

  logic held, execute, retire;

  ///////////
  // Issue //
  ///////////

  logic        decided, take;
  issue_resp_t response;
  unit_e       unit;

  tyrca_decoder u_decoder (
    .opcode_i   (x_issue_instr_i[6:0]),
    .funct3_i   (x_issue_instr_i[14:12]),
    .operation_i(x_issue_instr_i[31:25]),
    .rs1_i      (x_register_rs1_i),
    .rs_valid_i (x_register_rs_valid_i),
    .decided_o  (decided),
    .response_o (response),
    .unit_o     (unit)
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

  // A rejection needs no room, so a busy TYRCA does not hold up other coprocessors' instructions.
  assign x_issue_ready_o         = decided && (!response.accept || !held || retire);
  assign x_register_ready_o      = x_issue_ready_o;
  assign x_issue_accept_o        = response.accept;
  assign x_issue_writeback_o     = response.writeback;
  assign x_issue_register_read_o = response.register_read;

  assign take = x_issue_valid_i && x_issue_ready_o && response.accept;

  // An operand that is not read becomes zero. A wipe is then a write to every word at once, and
  // leaves nothing in these registers either.
  always_ff @(posedge clk_i) begin
    if (take) begin
      unit_q      <= unit;
      operation_q <= x_issue_instr_i[31:25];
      rs1_q       <= response.register_read[0] ? x_register_rs1_i : '0;
      rs2_q       <= response.register_read[1] ? x_register_rs2_i : '0;
    end
  end

  /////////////
  // Execute //
  /////////////

  word_t       ring_result, keccak_result;
  logic [15:0] gf_result;
  logic        keccak_done;

  ring_words_t ring_words;
  word_t       state_result;
  logic        write_tu, write_ab, write_keccak, keccak_used;

  tyrca_ring u_ring (
    .clk_i,
    .rst_ni,
    .execute_i  (execute && unit_q == SelectRing),
    .retire_i   (retire),
    .operation_i(operation_q),
    .rs1_i      (rs1_q),
    .rs2_i      (rs2_q),
    .result_o   (ring_result),
    .write_tu_i (write_tu),
    .write_ab_i (write_ab),
    .words_o    (ring_words)
  );

  tyrca_gf u_gf (
    .operation_i(operation_q),
    .rs1_i      (rs1_q[15:0]),
    .rs2_i      (rs2_q[7:0]),
    .result_o   (gf_result)
  );

  tyrca_keccak #(
    .RoundsPerCycle(KeccakRoundsPerCycle)
  ) u_keccak (
    .clk_i,
    .rst_ni,
    .execute_i  (execute && unit_q == SelectKeccak),
    .retire_i   (retire),
    .operation_i(operation_q),
    .index_i    (rs1_q[5:0]),
    .word_i     (rs2_q),
    .done_o     (keccak_done),
    .result_o   (keccak_result),
    .write_all_i(write_keccak),
    .used_o     (keccak_used)
  );

  tyrca_state u_state (
    .retire_i      (retire && unit_q == SelectState),
    .operation_i   (operation_q),
    .ring_words_i  (ring_words),
    .keccak_used_i (keccak_used),
    .write_tu_o    (write_tu),
    .write_ab_o    (write_ab),
    .write_keccak_o(write_keccak),
    .result_o      (state_result)
  );

  ////////////
  // Result //
  ////////////

  assign x_result_valid_o = execute && (unit_q != SelectKeccak || keccak_done);

  assign retire = x_result_valid_o && x_result_ready_i;

  always_comb begin
    unique case (unit_q)
      SelectRing:  x_result_data_o = ring_result;
      SelectGf:    x_result_data_o = word_t'(gf_result);
      SelectState: x_result_data_o = state_result;
      default:     x_result_data_o = keccak_result;
    endcase
  end

endmodule

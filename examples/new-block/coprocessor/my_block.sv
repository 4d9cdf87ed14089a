// A coprocessor on CV-X-IF with one instruction: rd = rs1[15:0] * rs2[15:0] mod Modulus.
module my_block
  import cvxif_pkg::*;
#(
  parameter int unsigned Modulus = 3329
) (
  input  logic        clk_i,
  input  logic        rst_ni,
  // While this is low, pqvp may stop the clock.
  output logic        busy_o,

  input  logic        x_issue_valid_i,
  output logic        x_issue_ready_o,
  input  word_t       x_issue_instr_i,
  input  id_t         x_issue_id_i,
  output logic        x_issue_accept_o,
  output logic        x_issue_writeback_o,
  output logic [1:0]  x_issue_register_read_o,

  input  logic        x_register_valid_i,
  output logic        x_register_ready_o,
  input  id_t         x_register_id_i,
  input  word_t       x_register_rs1_i,
  input  word_t       x_register_rs2_i,
  input  logic [1:0]  x_register_rs_valid_i,

  input  logic        x_commit_valid_i,
  input  id_t         x_commit_id_i,
  input  logic        x_commit_kill_i,

  output logic        x_result_valid_o,
  input  logic        x_result_ready_i,
  output id_t         x_result_id_o,
  output word_t       x_result_data_o,
  output logic [4:0]  x_result_rd_o,
  output logic        x_result_we_o
);

  localparam logic [6:0] Opcode = 7'h2b;

  // Decode. An instruction that is not ours is rejected at once.
  logic has_operands, is_free, take, retire;

  assign x_issue_accept_o = x_issue_instr_i[6:0] == Opcode && x_issue_instr_i[14:12] == 3'd0 &&
                            x_issue_instr_i[31:25] == 7'd0;
  assign x_issue_writeback_o     = x_issue_accept_o;
  assign x_issue_register_read_o = {2{x_issue_accept_o}};

  assign has_operands       = x_register_valid_i && x_register_rs_valid_i == 2'b11;
  assign is_free            = !busy_o || retire;
  assign x_issue_ready_o    = !x_issue_accept_o || (has_operands && is_free);
  assign x_register_ready_o = x_issue_ready_o;
  assign take               = x_issue_valid_i && x_issue_ready_o && x_issue_accept_o;
  assign retire             = x_result_valid_o && x_result_ready_i;

  // This holds the instruction until the core commits or kills it. Change no state before
  // execute_o, which here is also when the result is ready.
  hartid_t unused_hartid;

  cvxif_stage u_stage (
    .clk_i,
    .rst_ni,
    .issue_valid_i    (x_issue_valid_i),
    .issue_ready_i    (x_issue_ready_o),
    .issue_hartid_i   ('0),
    .issue_id_i       (x_issue_id_i),
    .issue_rd_i       (x_issue_instr_i[11:7]),
    .issue_writeback_i(x_issue_writeback_o),
    .take_i           (take),
    .commit_valid_i   (x_commit_valid_i),
    .commit_id_i      (x_commit_id_i),
    .commit_kill_i    (x_commit_kill_i),
    .held_o           (busy_o),
    .execute_o        (x_result_valid_o),
    .retire_i         (retire),
    .result_hartid_o  (unused_hartid),
    .result_id_o      (x_result_id_o),
    .result_rd_o      (x_result_rd_o),
    .result_we_o      (x_result_we_o)
  );

  // Execute.
  logic [15:0] a_q, b_q;

  always_ff @(posedge clk_i) begin
    if (take) begin
      a_q <= x_register_rs1_i[15:0];
      b_q <= x_register_rs2_i[15:0];
    end
  end

  assign x_result_data_o = (32'(a_q) * 32'(b_q)) % Modulus;

  logic unused;
  assign unused = ^{x_issue_instr_i[24:15], x_register_id_i, x_register_rs1_i[31:16],
                    x_register_rs2_i[31:16]};

endmodule

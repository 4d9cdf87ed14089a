// The core's side of CV-X-IF: the offer from EX, the result in WB.
//
// Everything older has finished by the time of the offer, so it is committed at once and never
// killed, and only one instruction is in flight.
module core_offload
  import cvxif_pkg::*;
(
  input  logic clk_i,
  input  logic rst_ni,

  input  logic execute_i,
  input  logic forbidden_i,  // The core rejects the instruction itself, without offering it.
  output logic ex_done_o,
  output logic ex_accepted_o,

  output logic wb_busy_o,
  output logic wb_rejected_o,

  output logic x_issue_valid_o,
  input  logic x_issue_ready_i,
  output id_t  x_issue_id_o,
  input  logic x_issue_accept_i,
  output logic x_commit_valid_o,
  input  logic x_result_valid_i
);

  logic issued, committed_q, waiting_q;

  assign x_issue_valid_o  = execute_i && !forbidden_i;
  assign x_commit_valid_o = x_issue_valid_o && !committed_q;

  assign issued        = x_issue_valid_o && x_issue_ready_i;
  assign ex_done_o     = issued || execute_i && forbidden_i;
  assign ex_accepted_o = issued && x_issue_accept_i;
  assign wb_busy_o     = waiting_q && !x_result_valid_i;

  always_ff @(posedge clk_i or negedge rst_ni) begin
    if (!rst_ni) begin
      x_issue_id_o  <= '0;
      committed_q   <= 1'b0;
      waiting_q     <= 1'b0;
      wb_rejected_o <= 1'b0;
    end else begin
      x_issue_id_o  <= x_issue_id_o + id_t'(issued);
      committed_q   <= x_issue_valid_o && !x_issue_ready_i;
      waiting_q     <= ex_accepted_o || wb_busy_o;
      wb_rejected_o <= ex_done_o && !ex_accepted_o;
    end
  end

endmodule

// Holds one accepted instruction from its issue to its result or its kill.
module cvxif_stage
  import cvxif_pkg::*;
(
  input  logic       clk_i,
  input  logic       rst_ni,

  input  logic       issue_valid_i,
  input  logic       issue_ready_i,
  input  hartid_t    issue_hartid_i,
  input  id_t        issue_id_i,
  input  logic [4:0] issue_rd_i,
  input  logic       issue_writeback_i,
  input  logic       take_i,  // The offer transfers and is accepted.

  input  logic       commit_valid_i,
  input  id_t        commit_id_i,
  input  logic       commit_kill_i,

  output logic       held_o,
  output logic       execute_o,  // The held instruction has been committed, so it may execute.

  input  logic       retire_i,
  output hartid_t    result_hartid_o,
  output id_t        result_id_o,
  output logic [4:0] result_rd_o,
  output logic       result_we_o
);

  verdict_e offer_verdict, held_verdict;

  cvxif_verdicts u_verdicts (
    .clk_i,
    .rst_ni,
    .issue_valid_i,
    .issue_ready_i,
    .issue_hartid_i,
    .issue_id_i,
    .commit_valid_i,
    .commit_id_i,
    .commit_kill_i,
    .held_valid_i   (held_o),
    .held_id_i      (result_id_o),
    .offer_verdict_o(offer_verdict),
    .held_verdict_o (held_verdict)
  );

  always_ff @(posedge clk_i or negedge rst_ni) begin
    if (!rst_ni) begin
      held_o    <= 1'b0;
      execute_o <= 1'b0;
    end else if (take_i) begin
      held_o    <= offer_verdict != VerdictKill;
      execute_o <= offer_verdict == VerdictCommit;
    end else if (retire_i || held_verdict == VerdictKill) begin
      held_o    <= 1'b0;
      execute_o <= 1'b0;
    end else if (held_verdict == VerdictCommit) begin
      execute_o <= held_o;
    end
  end

  always_ff @(posedge clk_i) begin
    if (take_i) begin
      result_hartid_o <= issue_hartid_i;
      result_id_o     <= issue_id_i;
      result_rd_o     <= issue_rd_i;
      result_we_o     <= issue_writeback_i;
    end
  end

`ifndef SYNTHESIS
  always_ff @(posedge clk_i) begin
    if (take_i && held_o) begin
      NoOverwrite_A: assert (retire_i)
        else $error("an accepted instruction was overwritten");
    end
  end
`endif

endmodule

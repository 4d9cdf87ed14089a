// The core's side of CV-X-IF: the offer from EX, the result in WB.
//
// The offer and its commit may not depend on a result of the same cycle, so they do not wait for an
// offloaded instruction in WB. Only the operands do. An instruction that needs none may thus be
// accepted early, and even answered first. If the one in WB traps, the offer is withdrawn.
module core_offload
  import cvxif_pkg::*;
  import core_pkg::code_t;
(
  input  logic  clk_i,
  input  logic  rst_ni,

  input  logic  offer_i,  // Nothing older can stop the instruction, except an offload.
  input  logic  execute_i,
  input  logic  forbidden_i,  // The core rejects the instruction without offering it.
  output logic  ex_done_o,
  output logic  ex_accepted_o,
  output logic  ex_writes_o,

  output logic  wb_busy_o,
  output logic  wb_rejected_o,
  output logic  wb_trap_o,
  output code_t wb_code_o,
  output word_t wb_value_o,  // For rd, or for mtval if it traps.

  output logic  x_issue_valid_o,
  input  logic  x_issue_ready_i,
  output id_t   x_issue_id_o,
  input  logic  x_issue_accept_i,
  input  logic  x_issue_writeback_i,
  output logic  x_commit_valid_o,
  input  logic  x_result_valid_i,
  input  id_t   x_result_id_i,
  input  word_t x_result_data_i,
  input  logic  x_result_exc_i,
  input  code_t x_result_exccode_i,
  input  word_t x_result_tval_i
);

  ////////
  // EX //
  ////////

  logic issued, committed_q;
  logic issued_q, accepted_q, writes_q;  // The answer to an offer that transferred early.
  logic early_q, early_exc_q;  // A result came before its instruction reached WB.

  // A coprocessor stops holding offers back once it has given its exception, even an early one.
  assign x_issue_valid_o  = offer_i && !forbidden_i && !issued_q && !(early_q && early_exc_q);
  assign x_commit_valid_o = x_issue_valid_o && !committed_q;

  assign issued        = issued_q || x_issue_valid_o && x_issue_ready_i;
  assign ex_done_o     = execute_i && (issued || forbidden_i);
  assign ex_accepted_o = execute_i && issued && (issued_q ? accepted_q : x_issue_accept_i);
  assign ex_writes_o   = issued_q ? writes_q : x_issue_writeback_i;

  always_ff @(posedge clk_i) begin
    if (x_issue_valid_o) begin
      accepted_q <= x_issue_accept_i;
      writes_q   <= x_issue_writeback_i;
    end
  end

  ////////
  // WB //
  ////////

  // A result for the instruction in EX is kept until that reaches WB. Refusing it would also block
  // the result that WB waits for.
  logic  early, waiting_q;
  code_t early_code_q;
  word_t early_value_q;

  function automatic word_t value();
    return x_result_exc_i ? x_result_tval_i : x_result_data_i;
  endfunction

  assign early = x_result_valid_i && x_result_id_i == x_issue_id_o;

  always_comb begin
    wb_busy_o  = 1'b0;
    wb_trap_o  = 1'b0;
    wb_code_o  = x_result_exccode_i;
    wb_value_o = early_value_q;
    if (waiting_q) begin
      if (early_q && !issued_q) begin
        wb_trap_o = early_exc_q;
        wb_code_o = early_code_q;
      end else if (x_result_valid_i && !early) begin
        wb_trap_o  = x_result_exc_i;
        wb_value_o = value();
      end else begin
        wb_busy_o = 1'b1;
      end
    end
  end

  always_ff @(posedge clk_i) begin
    if (early) begin
      early_exc_q   <= x_result_exc_i;
      early_code_q  <= x_result_exccode_i;
      early_value_q <= value();
    end
  end

  always_ff @(posedge clk_i or negedge rst_ni) begin
    if (!rst_ni) begin
      x_issue_id_o  <= '0;
      committed_q   <= 1'b0;
      issued_q      <= 1'b0;
      early_q       <= 1'b0;
      waiting_q     <= 1'b0;
      wb_rejected_o <= 1'b0;
    end else begin
      x_issue_id_o  <= x_issue_id_o + id_t'(ex_done_o);
      committed_q   <= x_issue_valid_o && !x_issue_ready_i;
      issued_q      <= issued && wb_busy_o;
      early_q       <= early || early_q && issued_q;
      waiting_q     <= ex_accepted_o || wb_busy_o;
      wb_rejected_o <= ex_done_o && !ex_accepted_o;
    end
  end

`ifndef SYNTHESIS
  always_ff @(posedge clk_i) begin
    if (early_q && !issued_q) begin
      ResultIsAwaited_A: assert (waiting_q)
        else $error("a result came for an instruction that was not accepted");
    end
    if (wb_trap_o && issued) begin
      NoneAcceptedPastTrap_A: assert (!(issued_q ? accepted_q : x_issue_accept_i))
        else $error("a coprocessor accepted an instruction behind one that traps");
    end
  end
`endif

endmodule

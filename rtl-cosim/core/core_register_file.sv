// The general registers, and the operands of the instruction in EX.
//
// Only WB writes. ID reads through that write, and EX takes a result of the instruction just before
// it from WB. Loaded data comes too late in the cycle for EX or for a jump, which wait instead.
module core_register_file
  import cvxif_pkg::word_t;
  import core_pkg::*;
(
  input  logic  clk_i,
  input  logic  rst_ni,

  input  logic  id_issue_i,
  input  reg_t  id_rs1_i,
  input  reg_t  id_rs2_i,
  input  reg_t  id_rs3_i,
  output word_t id_jump_base_o,

  input  reg_t  ex_rs1_i,
  input  reg_t  ex_rs2_i,
  input  reg_t  ex_rs3_i,
  output word_t ex_rs1_o,
  output word_t ex_rs2_o,
  output word_t ex_rs3_o,

  input  reg_t  wb_pending_rd_i,
  input  reg_t  wb_rd_i,  // This is x0 unless an instruction retires.
  input  word_t wb_early_result_i,  // The result of any unit but the load/store unit.
  input  word_t wb_result_i
);

  word_t gprs_q[1:31];
  word_t rs1_q, rs2_q, rs3_q;

  function automatic word_t read(reg_t source, word_t written);
    return source == RegZero ? '0 : source == wb_rd_i ? written : gprs_q[source];
  endfunction

  // EX does not act before WB retires, so this need not depend on whether it does.
  function automatic word_t forward(reg_t source, word_t held);
    return source == wb_pending_rd_i && source != RegZero ? wb_early_result_i : held;
  endfunction

  assign id_jump_base_o = read(id_rs1_i, wb_early_result_i);

  assign ex_rs1_o = forward(ex_rs1_i, rs1_q);
  assign ex_rs2_o = forward(ex_rs2_i, rs2_q);
  assign ex_rs3_o = forward(ex_rs3_i, rs3_q);

  always_ff @(posedge clk_i) begin
    if (id_issue_i) begin
      rs1_q <= read(id_rs1_i, wb_result_i);
      rs2_q <= read(id_rs2_i, wb_result_i);
      rs3_q <= read(id_rs3_i, wb_result_i);
    end else begin
      // An instruction may stay in EX after WB has moved on, so it keeps what WB forwarded to it.
      rs1_q <= ex_rs1_o;
      rs2_q <= ex_rs2_o;
      rs3_q <= ex_rs3_o;
    end
  end

  always_ff @(posedge clk_i or negedge rst_ni) begin
    if (!rst_ni) begin
      for (int i = 1; i < 32; i++) gprs_q[i] <= '0;
    end else if (wb_rd_i != RegZero) begin
      gprs_q[wb_rd_i] <= wb_result_i;
    end
  end

endmodule

// The stage EX: holds an instruction and its operands until its unit is done with it.
//
// The arithmetic units are here, and each registers its own result for WB. The units that also
// work in WB are in the top module.
module core_ex_stage
  import cvxif_pkg::word_t;
  import core_encoding_pkg::OmitDivide;
  import core_encoding_pkg::OmitMultiply;
  import core_pkg::*;
(
  input  logic       clk_i,
  input  logic       rst_ni,
  input  logic [4:0] isa_i,
  input  logic [4:0] omit_i,

  input  logic       id_issue_i,
  input  decoded_t   id_i,
  input  bubble_e    id_bubble_i,
  input  word_t      id_pc_i,
  input  word_t      id_next_pc_i,
  input  word_t      id_instr_i,
  input  word_t      id_immediate_i,
  output word_t      id_jump_base_o,

  output decoded_t   decoded_o,
  output bubble_e    bubble_o,
  output word_t      pc_o,
  output word_t      next_pc_o,
  output word_t      instr_o,
  output word_t      immediate_o,
  output word_t      rs1_o,
  output word_t      rs2_o,
  output word_t      rs3_o,

  input  logic       free_i,  // EX takes an instruction or a bubble from ID.
  output logic       execute_o,  // EX holds an instruction, and WB lets it act in this cycle.
  output logic       iterates_o,
  output logic       last_o,
  output logic       done_o,
  output logic       taken_o,
  output word_t      branch_target_o,

  output logic       slow_access_o,  // A slow CSR instruction accesses its CSR in this cycle.
  output logic       forwards_o,
  input  word_t      csr_result_i,
  input  logic       memory_first_done_i,
  input  logic       memory_done_i,
  input  logic       offload_done_i,
  input  logic       fencei_ack_i,

  output word_t      alu_result_o,
  output word_t      bit_result_o,
  output word_t      multiplier_result_o,
  output word_t      divider_result_o,

  input  logic       wb_busy_i,
  input  logic       wb_flush_i,
  input  reg_t       wb_pending_rd_i,
  input  reg_t       wb_rd_i,
  input  word_t      wb_early_result_i,
  input  word_t      wb_result_i
);

  decoded_t   ex_q;
  logic [2:0] step_q;  // How many cycles the instruction has already executed for.

  assign decoded_o = ex_q;
  assign execute_o = ex_q.unit != UnitNone && !wb_busy_i && !wb_flush_i;

  always_ff @(posedge clk_i or negedge rst_ni) begin
    if (!rst_ni) begin
      ex_q     <= '0;
      bubble_o <= BubbleOther;
      step_q   <= '0;
    end else if (free_i) begin
      ex_q     <= id_issue_i ? id_i : '0;
      bubble_o <= id_bubble_i;
      step_q   <= '0;
    end else if (execute_o) begin
      step_q <= step_q + 3'd1;
    end
  end

  always_ff @(posedge clk_i) begin
    if (id_issue_i) begin
      pc_o        <= id_pc_i;
      next_pc_o   <= id_next_pc_i;
      instr_o     <= id_instr_i;
      immediate_o <= id_immediate_i;
    end
  end

  //////////////
  // Operands //
  //////////////

  word_t id_rs1, operand_b;

  core_register_file u_register_file (
    .clk_i,
    .rst_ni,
    .id_issue_i,
    .id_rs1_i         (id_i.rs1),
    .id_rs2_i         (id_i.rs2),
    .id_rs3_i         (id_i.rs3),
    .id_jump_base_o   (id_rs1),
    .ex_rs1_i         (ex_q.rs1),
    .ex_rs2_i         (ex_q.rs2),
    .ex_rs3_i         (ex_q.rs3),
    .ex_rs1_o         (rs1_o),
    .ex_rs2_o         (rs2_o),
    .ex_rs3_o         (rs3_o),
    .wb_pending_rd_i,
    .wb_rd_i,
    .wb_early_result_i,
    .wb_result_i
  );

  assign operand_b = ex_q.use_immediate ? immediate_o : rs2_o;

  // A slow CSR instruction makes its access in its second cycle, when WB is empty and cannot stop
  // it. Its result is therefore ready before its last cycle, in which a jalr in ID may use it.
  assign slow_access_o  = ex_q.unit == UnitSlowCsr && step_q == 3'd1;
  assign forwards_o     = ex_q.unit == UnitSlowCsr && last_o;
  assign id_jump_base_o = forwards_o && ex_q.rd == id_i.rs1 && id_i.rs1 != RegZero ?
                          csr_result_i : id_rs1;

  ////////////////
  // Arithmetic //
  ////////////////

  logic condition, multiplier_last, divider_last;

  core_alu u_alu (
    .clk_i,
    .execute_i  (execute_o),
    .op_i       (ex_q.op),
    .funct3_i   (ex_q.funct3),
    .a_i        (rs1_o),
    .b_i        (operand_b),
    .rs2_i      (rs2_o),
    .condition_o(condition),
    .result_o   (alu_result_o)
  );

  core_bit_unit u_bit_unit (
    .clk_i,
    .isa_i,
    .execute_i(execute_o && ex_q.unit == UnitBit),
    .op_i     (ex_q.op),
    .a_i      (rs1_o),
    .b_i      (operand_b),
    .result_o (bit_result_o)
  );

  // As in the bit unit, testing the straps again lets synthesis drop a unit that is left out.
  core_multiplier u_multiplier (
    .clk_i,
    .execute_i(execute_o && ex_q.unit == UnitMultiplier && (omit_i & OmitMultiply) == '0),
    .step_i   (step_q),
    .funct3_i (ex_q.funct3[1:0]),
    .a_i      (rs1_o),
    .b_i      (rs2_o),
    .last_o   (multiplier_last),
    .result_o (multiplier_result_o)
  );

  core_divider u_divider (
    .clk_i,
    .rst_ni,
    .execute_i (execute_o && ex_q.unit == UnitDivider && (omit_i & OmitDivide) == '0),
    .funct3_i  (ex_q.funct3[1:0]),
    .dividend_i(rs1_o),
    .divisor_i (rs2_o),
    .last_o    (divider_last),
    .result_o  (divider_result_o)
  );

  assign taken_o         = execute_o && ex_q.unit == UnitBranch && condition;
  assign branch_target_o = pc_o + immediate_o;

  //////////////
  // Duration //
  //////////////

  always_comb begin
    case (ex_q.unit)
      UnitMultiplier: last_o = multiplier_last;
      UnitDivider:    last_o = divider_last;
      UnitMret:       last_o = step_q == 3'd1;
      UnitSlowCsr:    last_o = step_q == 3'd3;
      UnitWfi:        last_o = step_q == 3'd5;
      default:        last_o = 1'b1;
    endcase
  end

  assign done_o = ex_q.unit == UnitMemory  ? memory_done_i :
                  ex_q.unit == UnitOffload ? offload_done_i :
                  execute_o && (ex_q.unit == UnitFenceI ? fencei_ack_i : last_o);

  // While an instruction iterates, a jump behind it fetches its target. The cycles of mret, wfi and
  // slow CSR instructions do not count, as they model a pipeline flush, which drops that fetch.
  assign iterates_o = memory_first_done_i ||
                      execute_o && ex_q.unit inside {UnitMultiplier, UnitDivider} && !last_o;

`ifndef SYNTHESIS
  always_ff @(posedge clk_i) begin
    if (slow_access_o) begin
      SlowAccessIsFinal_A: assert (execute_o)
        else $error("WB stopped a slow CSR instruction in the cycle of its access");
    end
  end
`endif

endmodule

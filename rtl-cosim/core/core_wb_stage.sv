// The stage WB: an instruction either traps here, or retires with the result of its unit.
module core_wb_stage
  import cvxif_pkg::word_t;
  import core_pkg::*;
(
  input  logic    clk_i,
  input  logic    rst_ni,
  input  logic    word_aligned_i,  // There are no compressed instructions.

  input  logic    ex_execute_i,
  input  logic    ex_done_i,
  input  unit_e   ex_unit_i,
  input  cause_e  ex_cause_i,
  input  reg_t    ex_rd_i,  // This is x0 if a coprocessor has said that it writes nothing back.
  input  bubble_e ex_bubble_i,
  input  word_t   ex_pc_i,
  input  word_t   ex_next_pc_i,
  input  word_t   ex_instr_i,
  input  logic    ex_taken_i,
  input  word_t   ex_branch_target_i,

  input  word_t   alu_result_i,
  input  word_t   bit_result_i,
  input  word_t   multiplier_result_i,
  input  word_t   divider_result_i,
  input  word_t   csr_result_i,
  input  word_t   exception_vector_i,
  input  word_t   mepc_i,

  input  logic    memory_first_done_i,
  input  logic    memory_busy_i,
  input  cause_e  memory_cause_i,
  input  word_t   memory_part_address_i,
  input  logic    memory_loaded_i,
  input  logic    memory_is_store_i,
  input  word_t   memory_result_i,

  input  logic    offload_busy_i,
  input  logic    offload_rejected_i,
  input  logic    offload_trap_i,
  input  code_t   offload_code_i,
  input  word_t   offload_result_i,  // For rd, or for mtval.

  output unit_e   unit_o,
  output word_t   pc_o,
  output word_t   next_pc_o,
  output word_t   instr_o,
  output logic    busy_o,
  output logic    flush_o,
  // Both say that EX may act, but with no path from CV-X-IF's result or from OBI's response.
  output logic    lets_offer_o,  // It ignores an offloaded instruction in WB.
  output logic    lets_request_o,  // It is low for as long as WB has an access.
  output logic    retire_o,
  output logic    accessed_o,  // A load, a store or an atomic retires.
  output logic    trap_o,
  output code_t   code_o,
  output word_t   trap_value_o,
  output reg_t    pending_rd_o,  // The register that the instruction will write if it retires.
  output reg_t    rd_o,  // The register that is written in this cycle, or x0.
  output word_t   early_result_o,
  output word_t   result_o,
  output events_t events_o,

  output logic    ebreak_req_o,
  input  logic    ebreak_skip_i,
  input  word_t   ebreak_result_i
);

  bubble_e bubble_q;
  cause_e  cause_q;
  logic    whole_q;  // WB holds neither a bubble nor the first of an instruction's two transfers.
  logic    taken_q;
  word_t   following_pc_q;

  function automatic logic jumps_to_half_word();
    return ex_taken_i ? ex_branch_target_i[1] :
                        ex_unit_i inside {UnitJal, UnitJalr} && ex_next_pc_i[1];
  endfunction

  always_ff @(posedge clk_i or negedge rst_ni) begin
    if (!rst_ni) begin
      unit_o       <= UnitNone;
      bubble_q     <= BubbleOther;
      cause_q      <= CauseNone;
      pending_rd_o <= RegZero;
      whole_q      <= 1'b0;
    end else if (!busy_o) begin
      unit_o       <= ex_done_i || memory_first_done_i ? ex_unit_i : UnitNone;
      bubble_q     <= flush_o ? BubbleOther : ex_bubble_i;
      cause_q      <= ex_done_i ? ex_cause_i : CauseNone;
      pending_rd_o <= ex_done_i ? ex_rd_i : RegZero;
      whole_q      <= ex_done_i;
      if (word_aligned_i) begin
        if (ex_done_i && jumps_to_half_word()) begin
          unit_o  <= UnitTrap;
          cause_q <= CauseFetchMisaligned;
        end
      end
    end
  end

  always_ff @(posedge clk_i) begin
    if (ex_execute_i) begin
      pc_o           <= ex_pc_i;
      following_pc_q <= ex_taken_i ? ex_branch_target_i : ex_next_pc_i;
      instr_o        <= ex_instr_i;
      taken_q        <= ex_taken_i;
    end
  end

  logic  host_busy, host_refused;
  word_t host_result;

  core_host_call u_host_call (
    .clk_i,
    .rst_ni,
    .in_wb_i  (unit_o == UnitHostCall),
    .busy_o   (host_busy),
    .refused_o(host_refused),
    .result_o (host_result),
    .ebreak_req_o,
    .ebreak_skip_i,
    .ebreak_result_i
  );

  ///////////
  // Traps //
  ///////////

  // An unknown encoding waits a cycle before it traps, because the CV32E40P takes a cycle longer to
  // give up on one than on an illegal access to a CSR.
  logic unknown, unknown_q;

  assign unknown = (offload_rejected_i || cause_q == CauseIllegal) && !unknown_q &&
                   !(instr_o[6:0] == OpcodeSystem && instr_o[14:12] != 3'b000);

  always_ff @(posedge clk_i or negedge rst_ni) begin
    if (!rst_ni) unknown_q <= 1'b0;
    else unknown_q <= unknown;
  end

  // Own causes and stops are those that come neither from the data port nor from a result.
  cause_e own_cause, cause;
  logic   own_busy, refetches, own_stop;

  assign own_busy  = host_busy || unknown;
  assign own_cause = unknown                         ? CauseNone :
                     unknown_q || offload_rejected_i ? CauseIllegal :
                     host_refused                    ? CauseBreakpoint : cause_q;
  assign refetches = unit_o inside {UnitFence, UnitFenceI, UnitMret};
  assign own_stop  = own_busy || own_cause != CauseNone || refetches;
  assign cause     = unit_o == UnitMemory ? memory_cause_i : own_cause;

  assign busy_o    = own_busy || memory_busy_i || offload_busy_i;
  assign trap_o    = cause != CauseNone || offload_trap_i;
  assign flush_o   = trap_o || refetches;
  assign next_pc_o = trap_o ? exception_vector_i : unit_o == UnitMret ? mepc_i : following_pc_q;

  assign lets_offer_o   = !own_stop && !memory_busy_i && cause == CauseNone;
  assign lets_request_o = !own_stop && unit_o != UnitMemory && !offload_busy_i && !offload_trap_i;

  assign code_o       = offload_trap_i                ? offload_code_i :
                        cause == CauseFetchMisaligned ? '0 : code_t'(cause);
  assign trap_value_o = !trap_o                       ? '0 :
                        offload_trap_i                ? offload_result_i :
                        unit_o == UnitMemory          ? memory_part_address_i :
                        cause == CauseIllegal         ? instr_o :
                        cause == CauseFetchMisaligned ? following_pc_q :
                        cause == CauseFetchFault      ? alu_result_i : '0;

  ////////////////
  // Retirement //
  ////////////////

  word_t registered_result;

  always_comb begin
    case (unit_o)
      UnitBit:                  registered_result = bit_result_i;
      UnitMultiplier:           registered_result = multiplier_result_i;
      UnitDivider:              registered_result = divider_result_i;
      UnitFastCsr, UnitSlowCsr: registered_result = csr_result_i;
      UnitHostCall:             registered_result = host_result;
      default:                  registered_result = alu_result_i;
    endcase
  end

  assign retire_o       = whole_q && !busy_o && !trap_o;
  assign accessed_o     = retire_o && unit_o == UnitMemory;
  assign rd_o           = retire_o ? pending_rd_o : RegZero;
  assign early_result_o = unit_o == UnitOffload ? offload_result_i : registered_result;
  assign result_o       = unit_o == UnitMemory ? memory_result_i : early_result_o;

  assign events_o = '{
    cycle:           1'b1,
    instruction:     retire_o,
    load_use_hazard: bubble_q == BubbleLoadUse,
    jalr_hazard:     bubble_q == BubbleJalr,
    fetch_wait:      bubble_q == BubbleFetch,
    load:            accessed_o && memory_loaded_i,
    store:           accessed_o && memory_is_store_i,
    jump:            unit_o inside {UnitJal, UnitJalr},
    branch:          unit_o == UnitBranch,
    taken_branch:    unit_o == UnitBranch && taken_q,
    compressed:      retire_o && is_compressed(instr_o[1:0]),
    stall:           !retire_o && bubble_q != BubbleSleep
  };

`ifndef SYNTHESIS
  always_ff @(posedge clk_i) begin
    if (flush_o) begin
      NoTrapWhileBusy_A: assert (!busy_o)
        else $error("WB flushed the pipeline before its instruction had ended");
    end
    if (ex_done_i) begin
      NoOverwrite_A: assert (!busy_o && !flush_o)
        else $error("an instruction left EX although WB could not take it");
    end
  end
`endif

endmodule

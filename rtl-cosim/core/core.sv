// A four-stage RV32IMAC core. docs/core.md gives its behaviour and timing, and docs/core-slot.md
// its ports.
//
// This file is the pipeline: the registers of EX and WB, and the units between them. Each unit
// registers its own result, and WB picks one. Every exception is taken in WB, and EX acts only in a
// cycle in which WB finishes without one, so nothing is ever undone.
module core
  import cvxif_pkg::*;
  import core_pkg::*;
(
  input  logic        clk_i,
  input  logic        rst_ni,

  input  word_t       boot_addr_i,
  input  logic [4:0]  isa_i,
  input  logic        vector_i,
  input  logic [63:0] time_i,

  output logic        instr_req_o,
  output word_t       instr_addr_o,
  input  logic        instr_gnt_i,
  input  logic        instr_rvalid_i,
  input  word_t       instr_rdata_i,
  input  logic        instr_err_i,

  output logic        data_req_o,
  output word_t       data_addr_o,
  output logic        data_we_o,
  output logic [3:0]  data_be_o,
  output word_t       data_wdata_o,
  input  logic        data_gnt_i,
  input  logic        data_rvalid_i,
  input  word_t       data_rdata_i,
  input  logic        data_err_i,

  input  logic        irq_software_i,
  input  logic        irq_timer_i,
  input  logic        irq_external_i,
  output logic        sleep_o,

  output logic        fencei_req_o,
  input  logic        fencei_ack_i,

  output logic        ebreak_req_o,
  output word_t       ebreak_pc_o,
  input  logic        ebreak_skip_i,
  input  word_t       ebreak_result_i,

  input  logic        halt_req_i,
  output logic        halted_o,

  output logic        x_issue_valid_o,
  input  logic        x_issue_ready_i,
  output word_t       x_issue_instr_o,
  output hartid_t     x_issue_hartid_o,
  output id_t         x_issue_id_o,
  input  logic        x_issue_accept_i,
  input  logic        x_issue_writeback_i,
  input  read_flags_t x_issue_register_read_i,

  output logic        x_register_valid_o,
  input  logic        x_register_ready_i,
  output hartid_t     x_register_hartid_o,
  output id_t         x_register_id_o,
  output word_t       x_register_rs1_o,
  output word_t       x_register_rs2_o,
  output word_t       x_register_rs3_o,
  output read_flags_t x_register_rs_valid_o,

  output logic        x_commit_valid_o,
  output hartid_t     x_commit_hartid_o,
  output id_t         x_commit_id_o,
  output logic        x_commit_kill_o,

  input  logic        x_result_valid_i,
  output logic        x_result_ready_o,
  input  hartid_t     x_result_hartid_i,
  input  id_t         x_result_id_i,
  input  word_t       x_result_data_i,
  input  logic [4:0]  x_result_rd_i,
  input  logic        x_result_we_i,

  output logic        rvfi_valid,
  output logic [63:0] rvfi_order,
  output word_t       rvfi_insn,
  output logic        rvfi_trap,
  output logic        rvfi_intr,
  output word_t       rvfi_pc_rdata,
  output word_t       rvfi_pc_wdata,
  output reg_t        rvfi_rd_addr,
  output word_t       rvfi_rd_wdata,
  output reg_t        rvfi_rs1_addr,
  output reg_t        rvfi_rs2_addr,
  output word_t       rvfi_rs1_rdata,
  output word_t       rvfi_rs2_rdata,
  output word_t       rvfi_mem_addr,
  output word_t       rvfi_mem_rdata,
  output word_t       rvfi_mem_wdata,
  output logic [3:0]  rvfi_mem_rmask,
  output logic [3:0]  rvfi_mem_wmask,
  output logic [4:0]  rvfi_ext_cause,
  output word_t       rvfi_ext_tval,
  output logic [4:0]  rvfi_ext_irq
);

  // From the controller.
  logic    redirect, if_step, id_clear, id_issue, id_handler, ex_free, running;
  word_t   target, interrupt_pc;
  bubble_e id_bubble;
  irq_e    interrupt;

  // From WB, to the stages before it.
  logic    wb_busy, wb_trap, wb_mret, wb_flush;
  cause_e  wb_cause;
  reg_t    wb_rd;
  word_t   wb_early_result, wb_result;

  ////////
  // IF //
  ////////

  logic  word_valid, word_error, word_pop, if_idle;
  word_t word;

  core_prefetcher u_prefetcher (
    .clk_i,
    .rst_ni,
    .redirect_i(redirect),
    .target_i  (target[31:2]),
    .valid_o   (word_valid),
    .word_o    (word),
    .error_o   (word_error),
    .pop_i     (word_pop),
    .idle_o    (if_idle),
    .instr_req_o,
    .instr_addr_o,
    .instr_gnt_i,
    .instr_rvalid_i,
    .instr_rdata_i,
    .instr_err_i
  );

  logic          id_valid, id_starved;
  word_t         id_pc, id_instr;
  fetch_status_e id_status;

  core_aligner u_aligner (
    .clk_i,
    .rst_ni,
    .redirect_i  (redirect),
    .target_i    (target),
    .step_i      (if_step),
    .clear_i     (id_clear),
    .word_valid_i(word_valid),
    .word_i      (word),
    .word_error_i(word_error),
    .word_pop_o  (word_pop),
    .valid_o     (id_valid),
    .starved_o   (id_starved),
    .pc_o        (id_pc),
    .instr_o     (id_instr),
    .status_o    (id_status)
  );

  ////////
  // ID //
  ////////

  logic [4:0] isa_q;
  logic       vector_q;
  word_t      id_expanded, id_immediate, id_rs1, id_jump_base, id_jump_target, id_following_pc;
  decoded_t   id;

  always_ff @(posedge clk_i) begin
    isa_q    <= isa_i;
    vector_q <= vector_i;
  end

  core_expander u_expander (
    .instr_i(id_instr),
    .instr_o(id_expanded)
  );

  core_decoder u_decoder (
    .isa_i       (isa_q),
    .vector_i    (vector_q),
    .pc_i        (id_pc),
    .instr_i     (id_expanded),
    .compressed_i(is_compressed(id_instr[1:0])),
    .status_i    (id_status),
    .decoded_o   (id),
    .immediate_o (id_immediate)
  );

  assign id_following_pc = id_pc + (is_compressed(id_instr[1:0]) ? 32'd2 : 32'd4);
  assign id_jump_target  = ((id.unit == UnitJalr ? id_jump_base : id_pc) + id_immediate) & ~32'd1;

  ////////
  // EX //
  ////////

  decoded_t   ex_q;
  bubble_e    ex_bubble_q;
  logic [2:0] ex_step_q;
  word_t      ex_pc_q, ex_next_pc_q, ex_instr_q, ex_immediate_q;

  logic ex_execute;

  assign ex_execute = ex_q.unit != UnitNone && !wb_busy && !wb_flush;

  always_ff @(posedge clk_i or negedge rst_ni) begin
    if (!rst_ni) begin
      ex_q        <= '0;
      ex_bubble_q <= BubbleOther;
      ex_step_q   <= '0;
    end else if (ex_free) begin
      ex_q        <= id_issue ? id : '0;
      ex_bubble_q <= id_bubble;
      ex_step_q   <= '0;
    end else if (ex_execute) begin
      ex_step_q <= ex_step_q + 3'd1;
    end
  end

  always_ff @(posedge clk_i) begin
    if (id_issue) begin
      ex_pc_q    <= id_pc;
      ex_instr_q <= id_instr;
      if (id.unit inside {UnitJal, UnitJalr}) begin
        ex_next_pc_q   <= id_jump_target;
        ex_immediate_q <= id_following_pc;
      end else begin
        ex_next_pc_q   <= id_following_pc;
        // A failed fetch has no immediate, so this carries the address that failed.
        ex_immediate_q <= id_status == FetchOk          ? id_immediate :
                          id_status == FetchFailedLower ? id_pc : id_following_pc;
      end
    end
  end

  word_t ex_rs1, ex_rs2, ex_rs3, ex_operand_b;

  core_register_file u_register_file (
    .clk_i,
    .rst_ni,
    .id_issue_i       (id_issue),
    .id_rs1_i         (id.rs1),
    .id_rs2_i         (id.rs2),
    .id_rs3_i         (id.rs3),
    .id_jump_base_o   (id_rs1),
    .ex_rs1_i         (ex_q.rs1),
    .ex_rs2_i         (ex_q.rs2),
    .ex_rs3_i         (ex_q.rs3),
    .ex_rs1_o         (ex_rs1),
    .ex_rs2_o         (ex_rs2),
    .ex_rs3_o         (ex_rs3),
    .wb_rd_i          (wb_rd),
    .wb_early_result_i(wb_early_result),
    .wb_result_i      (wb_result)
  );

  assign ex_operand_b = ex_q.use_immediate ? ex_immediate_q : ex_rs2;

  logic  condition, ex_taken;
  word_t alu_result, ex_branch_target;

  core_alu u_alu (
    .clk_i,
    .execute_i  (ex_execute),
    .op_i       (ex_q.op),
    .funct3_i   (ex_q.funct3),
    .a_i        (ex_rs1),
    .b_i        (ex_operand_b),
    .rs2_i      (ex_rs2),
    .condition_o(condition),
    .result_o   (alu_result)
  );

  assign ex_taken         = ex_execute && ex_q.unit == UnitBranch && condition;
  assign ex_branch_target = ex_pc_q + ex_immediate_q;

  word_t bit_result;

  core_bit_unit u_bit_unit (
    .clk_i,
    .isa_i    (isa_q),
    .execute_i(ex_execute && ex_q.unit == UnitBit),
    .op_i     (ex_q.op),
    .a_i      (ex_rs1),
    .b_i      (ex_operand_b),
    .result_o (bit_result)
  );

  logic  multiplier_last;
  word_t multiplier_result;

  core_multiplier u_multiplier (
    .clk_i,
    .execute_i(ex_execute && ex_q.unit == UnitMultiplier),
    .step_i   (ex_step_q),
    .funct3_i (ex_q.funct3[1:0]),
    .a_i      (ex_rs1),
    .b_i      (ex_rs2),
    .last_o   (multiplier_last),
    .result_o (multiplier_result)
  );

  logic  divider_last;
  word_t divider_result;

  core_divider u_divider (
    .clk_i,
    .rst_ni,
    .execute_i (ex_execute && ex_q.unit == UnitDivider),
    .funct3_i  (ex_q.funct3[1:0]),
    .dividend_i(ex_rs1),
    .divisor_i (ex_rs2),
    .last_o    (divider_last),
    .result_o  (divider_result)
  );

  logic       memory_first_done, memory_done, memory_busy;
  logic       memory_loaded, memory_is_store, memory_stored;
  cause_e     memory_cause;
  logic [3:0] memory_mask;
  word_t      memory_address, memory_part_address, memory_result, memory_stored_data;

  core_load_store_unit u_load_store_unit (
    .clk_i,
    .rst_ni,
    .execute_i         (ex_execute && ex_q.unit == UnitMemory),
    .op_i              (ex_q.op),
    .funct3_i          (ex_q.funct3),
    .funct5_i          (ex_instr_q[31:27]),
    .base_i            (ex_rs1),
    .offset_i          (ex_immediate_q),
    .source_i          (ex_rs2),
    .ex_first_done_o   (memory_first_done),
    .ex_done_o         (memory_done),
    .wb_busy_o         (memory_busy),
    .wb_cause_o        (memory_cause),
    .wb_address_o      (memory_address),
    .wb_part_address_o (memory_part_address),
    .wb_result_o       (memory_result),
    .wb_loaded_o       (memory_loaded),
    .wb_is_store_o     (memory_is_store),
    .wb_stored_o       (memory_stored),
    .wb_mask_o         (memory_mask),
    .wb_stored_data_o  (memory_stored_data),
    .trap_i            (wb_trap),
    .drop_reservation_i(wb_trap || wb_mret || interrupt != IrqNone),
    .data_req_o,
    .data_addr_o,
    .data_we_o,
    .data_be_o,
    .data_wdata_o,
    .data_gnt_i,
    .data_rvalid_i,
    .data_rdata_i,
    .data_err_i
  );

  logic offload_done, offload_accepted, offload_busy, offload_rejected, vector_off;

  core_offload u_offload (
    .clk_i,
    .rst_ni,
    .execute_i    (ex_execute && ex_q.unit == UnitOffload),
    .forbidden_i  (ex_q.op == OpVector && vector_off),
    .ex_done_o    (offload_done),
    .ex_accepted_o(offload_accepted),
    .wb_busy_o    (offload_busy),
    .wb_rejected_o(offload_rejected),
    .x_issue_valid_o,
    .x_issue_ready_i,
    .x_issue_id_o,
    .x_issue_accept_i,
    .x_commit_valid_o,
    .x_result_valid_i
  );

  assign x_issue_instr_o       = ex_instr_q;
  assign x_issue_hartid_o      = '0;
  assign x_register_valid_o    = x_issue_valid_o;
  assign x_register_hartid_o   = '0;
  assign x_register_id_o       = x_issue_id_o;
  assign x_register_rs1_o      = ex_rs1;
  assign x_register_rs2_o      = ex_rs2;
  assign x_register_rs3_o      = ex_rs3;
  assign x_register_rs_valid_o = '1;
  assign x_commit_hartid_o     = '0;
  assign x_commit_id_o         = x_issue_id_o;
  assign x_commit_kill_o       = 1'b0;
  assign x_result_ready_o      = 1'b1;

  // All operands are always there, and a result can only be that of the instruction in WB.
  logic unused_offload;
  assign unused_offload = ^{x_issue_register_read_i, x_register_ready_i, x_result_hartid_i,
                            x_result_id_i, x_result_rd_i, x_result_we_i};

  assign fencei_req_o = ex_execute && ex_q.unit == UnitFenceI;

  logic ex_last, ex_done, ex_iterates;

  always_comb begin
    case (ex_q.unit)
      UnitMultiplier: ex_last = multiplier_last;
      UnitDivider:    ex_last = divider_last;
      UnitMret:       ex_last = ex_step_q == 3'd1;
      UnitSlowCsr:    ex_last = ex_step_q == 3'd3;
      UnitWfi:        ex_last = ex_step_q == 3'd5;
      default:        ex_last = 1'b1;
    endcase
  end

  assign ex_done = ex_q.unit == UnitMemory  ? memory_done :
                   ex_q.unit == UnitOffload ? offload_done :
                   ex_execute && (ex_q.unit == UnitFenceI ? fencei_ack_i : ex_last);

  // The other slow instructions stand for a flush of the pipeline, which would drop a jump's fetch.
  assign ex_iterates = memory_first_done ||
                       ex_execute && ex_q.unit inside {UnitMultiplier, UnitDivider} && !ex_last;

  ////////
  // WB //
  ////////

  unit_e   wb_unit_q;
  bubble_e wb_bubble_q;
  cause_e  wb_cause_q;
  reg_t    wb_rd_q;
  logic    wb_whole_q;  // Neither a bubble nor the first of two transfers.
  logic    wb_taken_q;
  word_t   wb_pc_q, wb_following_pc_q, wb_instr_q;

  always_ff @(posedge clk_i or negedge rst_ni) begin
    if (!rst_ni) begin
      wb_unit_q   <= UnitNone;
      wb_bubble_q <= BubbleOther;
      wb_cause_q  <= CauseNone;
      wb_rd_q     <= RegZero;
      wb_whole_q  <= 1'b0;
    end else if (!wb_busy) begin
      wb_unit_q   <= ex_done || memory_first_done ? ex_q.unit : UnitNone;
      wb_bubble_q <= wb_flush ? BubbleOther : ex_bubble_q;
      wb_cause_q  <= ex_done ? ex_q.cause : CauseNone;
      wb_rd_q     <= ex_done && (!offload_done || x_issue_writeback_i) ? ex_q.rd : RegZero;
      wb_whole_q  <= ex_done;
    end
  end

  always_ff @(posedge clk_i) begin
    if (ex_execute) begin
      wb_pc_q           <= ex_pc_q;
      wb_following_pc_q <= ex_taken ? ex_branch_target : ex_next_pc_q;
      wb_instr_q        <= ex_instr_q;
      wb_taken_q        <= ex_taken;
    end
  end

  logic  host_busy, host_refused;
  word_t host_result;

  core_host_call u_host_call (
    .clk_i,
    .rst_ni,
    .in_wb_i  (wb_unit_q == UnitHostCall),
    .busy_o   (host_busy),
    .refused_o(host_refused),
    .result_o (host_result),
    .ebreak_req_o,
    .ebreak_skip_i,
    .ebreak_result_i
  );

  assign ebreak_pc_o = wb_pc_q;

  logic  wb_retire;
  word_t wb_trap_value, wb_next_pc, csr_result, exception_vector, mepc;

  // The CV32E40P takes a cycle longer to give up on an unknown encoding than on an access to a CSR.
  logic wb_unknown, wb_unknown_q;

  assign wb_unknown = (offload_rejected || wb_cause_q == CauseIllegal) && !wb_unknown_q &&
                      !(wb_instr_q[6:0] == OpcodeSystem && wb_instr_q[14:12] != 3'b000);

  always_ff @(posedge clk_i or negedge rst_ni) begin
    if (!rst_ni) wb_unknown_q <= 1'b0;
    else wb_unknown_q <= wb_unknown;
  end

  assign wb_busy  = memory_busy || offload_busy || host_busy || wb_unknown;
  assign wb_cause = wb_unit_q == UnitMemory          ? memory_cause :
                    wb_unknown                       ? CauseNone :
                    wb_unknown_q || offload_rejected ? CauseIllegal :
                    host_refused                     ? CauseBreakpoint : wb_cause_q;

  assign wb_trap    = wb_cause != CauseNone;
  assign wb_mret    = wb_unit_q == UnitMret;
  assign wb_flush   = wb_trap || wb_unit_q inside {UnitFence, UnitFenceI, UnitMret};
  assign wb_retire  = wb_whole_q && !wb_busy && !wb_trap;
  assign wb_rd      = wb_retire ? wb_rd_q : RegZero;
  assign wb_next_pc = wb_trap ? exception_vector : wb_mret ? mepc : wb_following_pc_q;

  assign wb_trap_value = !wb_trap                    ? '0 :
                         wb_unit_q == UnitMemory     ? memory_part_address :
                         wb_cause == CauseIllegal    ? wb_instr_q :
                         wb_cause == CauseFetchFault ? alu_result : '0;

  word_t wb_registered_result;

  always_comb begin
    case (wb_unit_q)
      UnitBit:                  wb_registered_result = bit_result;
      UnitMultiplier:           wb_registered_result = multiplier_result;
      UnitDivider:              wb_registered_result = divider_result;
      UnitFastCsr, UnitSlowCsr: wb_registered_result = csr_result;
      UnitHostCall:             wb_registered_result = host_result;
      default:                  wb_registered_result = alu_result;
    endcase
  end

  assign wb_early_result = wb_unit_q == UnitOffload ? x_result_data_i : wb_registered_result;
  assign wb_result       = wb_unit_q == UnitMemory ? memory_result : wb_early_result;

  ///////////////////////
  // CSRs and counters //
  ///////////////////////

  logic  slow_access, counter_write, wake;
  csr_t  counter_csr;
  word_t counter_read_data, counter_write_data, interrupt_vector;
  irq_e  irq;

  // Once EX is past its first cycle, WB is empty and cannot stop it.
  assign slow_access = ex_q.unit == UnitSlowCsr && ex_step_q == 3'd1;

  // By its last cycle, such an access has had its result for two.
  logic slow_result_ready;

  assign slow_result_ready = ex_q.unit == UnitSlowCsr && ex_last;
  assign id_jump_base      = slow_result_ready && ex_q.rd == id.rs1 && id.rs1 != RegZero ?
                             csr_result : id_rs1;

  core_csrs u_csrs (
    .clk_i,
    .rst_ni,
    .access_i          (slow_access || ex_execute && ex_q.unit == UnitFastCsr),
    .writes_i          (ex_q.op == OpCsrWrite),
    .csr_i             (ex_instr_q[31:20]),
    .funct3_i          (ex_q.funct3),
    .rs1_i             (ex_rs1),
    .immediate_i       (ex_immediate_q),
    .result_o          (csr_result),
    .counter_data_i    (counter_read_data),
    .counter_write_o   (counter_write),
    .counter_csr_o     (counter_csr),
    .counter_data_o    (counter_write_data),
    .vector_i          (vector_q),
    .vector_accepted_i (offload_accepted && ex_q.op == OpVector),
    .vector_off_o      (vector_off),
    .irq_software_i,
    .irq_timer_i,
    .irq_external_i,
    .wake_o            (wake),
    .irq_o             (irq),
    .exception_i       (wb_cause),
    .exception_pc_i    (wb_pc_q),
    .exception_value_i (wb_trap_value),
    .interrupt_i       (interrupt),
    .interrupt_pc_i    (interrupt_pc),
    .mret_i            (wb_mret),
    .exception_vector_o(exception_vector),
    .interrupt_vector_o(interrupt_vector),
    .mepc_o            (mepc)
  );

  logic    wb_accessed, wb_loaded;
  events_t events;

  assign wb_accessed = wb_retire && wb_unit_q == UnitMemory;
  assign wb_loaded   = wb_accessed && memory_loaded;

  assign events = '{
    cycle:           1'b1,
    instruction:     wb_retire,
    load_use_hazard: wb_bubble_q == BubbleLoadUse,
    jalr_hazard:     wb_bubble_q == BubbleJalr,
    fetch_wait:      wb_bubble_q == BubbleFetch,
    load:            wb_loaded,
    store:           wb_accessed && memory_is_store,
    jump:            wb_unit_q inside {UnitJal, UnitJalr},
    branch:          wb_unit_q == UnitBranch,
    taken_branch:    wb_unit_q == UnitBranch && wb_taken_q,
    compressed:      wb_retire && is_compressed(wb_instr_q[1:0]),
    stall:           !wb_retire && wb_bubble_q != BubbleSleep
  };

  core_counters u_counters (
    .clk_i,
    .rst_ni,
    .running_i   (running),
    .events_i    (events),
    .time_i,
    .read_i      (slow_access),
    .read_csr_i  (ex_instr_q[31:20]),
    .read_data_o (counter_read_data),
    .write_i     (wb_unit_q == UnitSlowCsr && counter_write),
    .write_csr_i (counter_csr),
    .write_data_i(counter_write_data)
  );

  //////////////////////
  // Control and RVFI //
  //////////////////////

  core_controller u_controller (
    .clk_i,
    .rst_ni,
    .boot_addr_i,
    .redirect_o        (redirect),
    .target_o          (target),
    .if_step_o         (if_step),
    .if_idle_i         (if_idle),
    .id_valid_i        (id_valid),
    .id_starved_i      (id_starved),
    .id_i              (id),
    .id_pc_i           (id_pc),
    .id_jump_target_i  (id_jump_target),
    .id_clear_o        (id_clear),
    .id_issue_o        (id_issue),
    .id_bubble_o       (id_bubble),
    .ex_unit_i         (ex_q.unit),
    .ex_rd_i           (ex_q.rd),
    .ex_loads_i        (ex_q.unit == UnitMemory && ex_q.op != OpStore),
    .ex_relinks_i      (ex_q.unit == UnitJalr && ex_q.rd == ex_q.rs1 && ex_q.rd != RegZero),
    .ex_forwards_i     (slow_result_ready),
    .ex_iterates_i     (ex_iterates),
    .ex_last_i         (ex_last),
    .ex_done_i         (ex_done),
    .ex_taken_i        (ex_taken),
    .ex_branch_target_i(ex_branch_target),
    .ex_free_o         (ex_free),
    .wb_unit_i         (wb_unit_q),
    .wb_rd_i           (wb_rd_q),
    .wb_busy_i         (wb_busy),
    .wb_trap_i         (wb_trap),
    .wb_flush_i        (wb_flush),
    .wb_next_pc_i      (wb_next_pc),
    .irq_i             (irq),
    .interrupt_vector_i(interrupt_vector),
    .interrupt_o       (interrupt),
    .interrupt_pc_o    (interrupt_pc),
    .handler_o         (id_handler),
    .wake_i            (wake),
    .sleep_o,
    .halt_req_i,
    .halted_o,
    .running_o         (running)
  );

  core_rvfi u_rvfi (
    .clk_i,
    .rst_ni,
    .id_issue_i      (id_issue),
    .id_handler_i    (id_handler),
    .id_interrupt_i  (interrupt),
    .ex_execute_i    (ex_execute),
    .ex_rs1_i        (ex_q.rs1),
    .ex_rs2_i        (ex_q.rs2),
    .ex_rs1_data_i   (ex_rs1),
    .ex_rs2_data_i   (ex_rs2),
    .wb_retire_i     (wb_retire),
    .wb_cause_i      (wb_cause),
    .wb_trap_value_i (wb_trap_value),
    .wb_instr_i      (wb_instr_q),
    .wb_pc_i         (wb_pc_q),
    .wb_next_pc_i    (wb_next_pc),
    .wb_rd_i         (wb_rd),
    .wb_result_i     (wb_result),
    .wb_loaded_i     (wb_loaded),
    .wb_stored_i     (wb_accessed && memory_stored),
    .wb_address_i    (memory_address),
    .wb_mask_i       (memory_mask),
    .wb_stored_data_i(memory_stored_data),
    .rvfi_valid,
    .rvfi_order,
    .rvfi_insn,
    .rvfi_trap,
    .rvfi_intr,
    .rvfi_pc_rdata,
    .rvfi_pc_wdata,
    .rvfi_rd_addr,
    .rvfi_rd_wdata,
    .rvfi_rs1_addr,
    .rvfi_rs2_addr,
    .rvfi_rs1_rdata,
    .rvfi_rs2_rdata,
    .rvfi_mem_addr,
    .rvfi_mem_rdata,
    .rvfi_mem_wdata,
    .rvfi_mem_rmask,
    .rvfi_mem_wmask,
    .rvfi_ext_cause,
    .rvfi_ext_tval,
    .rvfi_ext_irq
  );

endmodule

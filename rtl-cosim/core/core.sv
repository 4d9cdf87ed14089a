// A four-stage RV32 core. docs/reference/blocks/core.md gives its behaviour and timing, and
// docs/reference/blocks/core-rtl.md its ports.
//
// This file connects the stages, the units that work in more than one stage, and the controller.
// Each unit registers its own result, and WB picks one. Every exception is taken in WB, and EX acts
// only in a cycle in which WB finishes without one, so nothing is ever undone. Only its offer on
// CV-X-IF may come earlier.
module core
  import cvxif_pkg::*;
  import core_encoding_pkg::OmitCompressed;
  import core_pkg::*;
#(
  // Removes the path from a data response to the next request, which OBI forbids. An access that
  // directly follows another then takes a cycle more.
  parameter bit StrictObi = 1'b0
) (
  input  logic        clk_i,
  input  logic        rst_ni,

  input  word_t       boot_addr_i,
  input  logic [4:0]  isa_i,
  input  logic [4:0]  omit_i,
  input  logic        rs3_r4_i,
  input  logic [4:0]  pmp_regions_i,
  input  logic        user_mode_i,
  input  logic        vector_i,
  input  logic        slow_memory_i,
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
  output logic [1:0]  x_issue_mode_o,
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
  input  logic        x_result_exc_i,
  input  logic [5:0]  x_result_exccode_i,
  input  word_t       x_result_tval_i,

  output logic        rvfi_valid,
  output logic [63:0] rvfi_order,
  output word_t       rvfi_insn,
  output logic        rvfi_trap,
  output logic        rvfi_intr,
  output logic [1:0]  rvfi_mode,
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

  // Each group of signals has one driver: the controller, the front end, EX, WB, the load/store
  // unit, the offload unit, the CSRs and the protection, in this order.
  logic    redirect, if_step, id_clear, id_issue, id_handler, ex_free, running;
  word_t   target, interrupt_pc;
  bubble_e id_bubble;
  irq_e    interrupt;

  logic     if_idle, id_valid, id_starved;
  decoded_t id;
  word_t    id_pc, id_next_pc, id_instr, id_immediate, id_jump_target;

  logic     ex_execute, ex_iterates, ex_last, ex_done, ex_taken, ex_slow_access, ex_forwards;
  decoded_t ex;
  bubble_e  ex_bubble;
  word_t    ex_pc, ex_next_pc, ex_instr, ex_immediate, ex_rs1, ex_rs2, ex_rs3, ex_branch_target;
  word_t    id_jump_base, alu_result, bit_result, multiplier_result, divider_result;

  logic    wb_busy, wb_flush, wb_retire, wb_accessed, wb_trap, wb_lets_offer, wb_lets_request;
  unit_e   wb_unit;
  code_t   wb_code;
  reg_t    wb_pending_rd, wb_rd;
  word_t   wb_pc, wb_next_pc, wb_instr, wb_trap_value, wb_early_result, wb_result;
  events_t wb_events;

  logic       memory_first_done, memory_done, memory_busy;
  logic       memory_loaded, memory_is_store, memory_stored;
  cause_e     memory_cause;
  logic [3:0] memory_mask;
  word_t      memory_address, memory_part_address, memory_result, memory_stored_data;

  logic  offload_done, offload_accepted, offload_writes;
  logic  offload_busy, offload_rejected, offload_trap;
  code_t offload_code;
  word_t offload_value;

  logic  vector_off, wake, user, data_user, wfi_traps;
  irq_e  irq;
  word_t csr_result, exception_vector, interrupt_vector, mepc, mcounteren, csr_write_data;

  logic     fetch_lower_denied, fetch_upper_denied, data_denied;
  word_t    pmp_read_data, permitted_immediate;
  decoded_t permitted;

  logic [4:0] isa_q, omit_q, pmp_regions_q;
  logic       rs3_r4_q, user_mode_q, vector_q, slow_memory_q;

  always_ff @(posedge clk_i) begin
    isa_q         <= isa_i;
    omit_q        <= omit_i;
    rs3_r4_q      <= rs3_r4_i;
    pmp_regions_q <= pmp_regions_i;
    user_mode_q   <= user_mode_i;
    vector_q      <= vector_i;
    slow_memory_q <= slow_memory_i;
  end

  ////////////
  // Stages //
  ////////////

  core_frontend u_frontend (
    .clk_i,
    .rst_ni,
    .isa_i           (isa_q),
    .omit_i          (omit_q),
    .rs3_r4_i        (rs3_r4_q),
    .vector_i        (vector_q),
    .pmp_i           (pmp_regions_q != '0),
    .user_mode_i     (user_mode_q),
    .redirect_i      (redirect),
    .target_i        (target),
    .if_step_i       (if_step),
    .if_idle_o       (if_idle),
    .id_clear_i      (id_clear),
    .id_jump_base_i  (id_jump_base),
    .id_valid_o      (id_valid),
    .id_starved_o    (id_starved),
    .id_o            (id),
    .id_pc_o         (id_pc),
    .id_instr_o      (id_instr),
    .id_immediate_o  (id_immediate),
    .id_jump_target_o(id_jump_target),
    .id_next_pc_o    (id_next_pc),
    .instr_req_o,
    .instr_addr_o,
    .instr_gnt_i,
    .instr_rvalid_i,
    .instr_rdata_i,
    .instr_err_i
  );

  core_ex_stage u_ex_stage (
    .clk_i,
    .rst_ni,
    .isa_i              (isa_q),
    .omit_i             (omit_q),
    .id_issue_i         (id_issue),
    .id_i               (permitted),
    .id_bubble_i        (id_bubble),
    .id_pc_i            (id_pc),
    .id_next_pc_i       (id_next_pc),
    .id_instr_i         (id_instr),
    .id_immediate_i     (permitted_immediate),
    .id_jump_base_o     (id_jump_base),
    .decoded_o          (ex),
    .bubble_o           (ex_bubble),
    .pc_o               (ex_pc),
    .next_pc_o          (ex_next_pc),
    .instr_o            (ex_instr),
    .immediate_o        (ex_immediate),
    .rs1_o              (ex_rs1),
    .rs2_o              (ex_rs2),
    .rs3_o              (ex_rs3),
    .free_i             (ex_free),
    .execute_o          (ex_execute),
    .iterates_o         (ex_iterates),
    .last_o             (ex_last),
    .done_o             (ex_done),
    .taken_o            (ex_taken),
    .branch_target_o    (ex_branch_target),
    .slow_access_o      (ex_slow_access),
    .forwards_o         (ex_forwards),
    .csr_result_i       (csr_result),
    .memory_first_done_i(memory_first_done),
    .memory_done_i      (memory_done),
    .offload_done_i     (offload_done),
    .fencei_ack_i,
    .alu_result_o       (alu_result),
    .bit_result_o       (bit_result),
    .multiplier_result_o(multiplier_result),
    .divider_result_o   (divider_result),
    .wb_busy_i          (wb_busy),
    .wb_flush_i         (wb_flush),
    .wb_pending_rd_i    (wb_pending_rd),
    .wb_rd_i            (wb_rd),
    .wb_early_result_i  (wb_early_result),
    .wb_result_i        (wb_result)
  );

  core_wb_stage u_wb_stage (
    .clk_i,
    .rst_ni,
    .word_aligned_i       ((omit_q & OmitCompressed) != '0),
    .ex_execute_i         (ex_execute),
    .ex_done_i            (ex_done),
    .ex_unit_i            (ex.unit),
    .ex_cause_i           (ex.cause),
    .ex_rd_i              (!offload_done || offload_writes ? ex.rd : RegZero),
    .ex_bubble_i          (ex_bubble),
    .ex_pc_i              (ex_pc),
    .ex_next_pc_i         (ex_next_pc),
    .ex_instr_i           (ex_instr),
    .ex_taken_i           (ex_taken),
    .ex_branch_target_i   (ex_branch_target),
    .alu_result_i         (alu_result),
    .bit_result_i         (bit_result),
    .multiplier_result_i  (multiplier_result),
    .divider_result_i     (divider_result),
    .csr_result_i         (csr_result),
    .exception_vector_i   (exception_vector),
    .mepc_i               (mepc),
    .memory_first_done_i  (memory_first_done),
    .memory_busy_i        (memory_busy),
    .memory_cause_i       (memory_cause),
    .memory_part_address_i(memory_part_address),
    .memory_loaded_i      (memory_loaded),
    .memory_is_store_i    (memory_is_store),
    .memory_result_i      (memory_result),
    .offload_busy_i       (offload_busy),
    .offload_rejected_i   (offload_rejected),
    .offload_trap_i       (offload_trap),
    .offload_code_i       (offload_code),
    .offload_result_i     (offload_value),
    .unit_o               (wb_unit),
    .pc_o                 (wb_pc),
    .next_pc_o            (wb_next_pc),
    .instr_o              (wb_instr),
    .busy_o               (wb_busy),
    .flush_o              (wb_flush),
    .lets_offer_o         (wb_lets_offer),
    .lets_request_o       (wb_lets_request),
    .retire_o             (wb_retire),
    .accessed_o           (wb_accessed),
    .trap_o               (wb_trap),
    .code_o               (wb_code),
    .trap_value_o         (wb_trap_value),
    .pending_rd_o         (wb_pending_rd),
    .rd_o                 (wb_rd),
    .early_result_o       (wb_early_result),
    .result_o             (wb_result),
    .events_o             (wb_events),
    .ebreak_req_o,
    .ebreak_skip_i,
    .ebreak_result_i
  );

  assign fencei_req_o = ex_execute && ex.unit == UnitFenceI;
  assign ebreak_pc_o  = wb_pc;

  ////////////////////////
  // Units of EX and WB //
  ////////////////////////

  core_load_store_unit #(
    .StrictObi(StrictObi)
  ) u_load_store_unit (
    .clk_i,
    .rst_ni,
    .execute_i         ((StrictObi ? wb_lets_request : ex_execute) && ex.unit == UnitMemory),
    .op_i              (ex.op),
    .funct3_i          (ex.funct3),
    .funct5_i          (ex_instr[31:27]),
    .base_i            (ex_rs1),
    .offset_i          (ex_immediate),
    .source_i          (ex_rs2),
    .denied_i          (data_denied),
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
    .drop_reservation_i(wb_trap || wb_unit == UnitMret || interrupt != IrqNone),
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

  core_offload u_offload (
    .clk_i,
    .rst_ni,
    .offer_i      (wb_lets_offer && ex.unit == UnitOffload),
    .execute_i    (ex_execute && ex.unit == UnitOffload),
    .forbidden_i  (ex.op == OpVector && vector_off),
    .ex_done_o    (offload_done),
    .ex_accepted_o(offload_accepted),
    .ex_writes_o  (offload_writes),
    .wb_busy_o    (offload_busy),
    .wb_rejected_o(offload_rejected),
    .wb_trap_o    (offload_trap),
    .wb_code_o    (offload_code),
    .wb_value_o   (offload_value),
    .x_issue_valid_o,
    .x_issue_ready_i,
    .x_issue_id_o,
    .x_issue_accept_i,
    .x_issue_writeback_i,
    .x_commit_valid_o,
    .x_result_valid_i,
    .x_result_id_i,
    .x_result_data_i,
    .x_result_exc_i,
    .x_result_exccode_i,
    .x_result_tval_i
  );

  assign x_issue_instr_o       = ex_instr;
  assign x_issue_hartid_o      = '0;
  assign x_issue_mode_o        = data_user ? ModeUser : ModeMachine;
  assign x_register_valid_o    = x_issue_valid_o;
  assign x_register_hartid_o   = '0;
  assign x_register_id_o       = x_issue_id_o;
  assign x_register_rs1_o      = ex_rs1;
  assign x_register_rs2_o      = ex_rs2;
  assign x_register_rs3_o      = ex_rs3;
  assign x_register_rs_valid_o = {3{!offload_busy}};
  assign x_commit_hartid_o     = '0;
  assign x_commit_id_o         = x_issue_id_o;
  assign x_commit_kill_o       = 1'b0;
  assign x_result_ready_o      = 1'b1;

  // All operands come together, and the issue has told what a result writes.
  logic unused_offload;
  assign unused_offload = ^{x_issue_register_read_i, x_register_ready_i, x_result_hartid_i,
                            x_result_rd_i, x_result_we_i};

  core_csrs u_csrs (
    .clk_i,
    .rst_ni,
    .omit_i            (omit_q),
    .user_mode_i       (user_mode_q),
    .access_i          (ex_slow_access || ex_execute && ex.unit == UnitFastCsr),
    .writes_i          (ex.op == OpCsrWrite),
    .csr_i             (ex_instr[31:20]),
    .funct3_i          (ex.funct3),
    .rs1_i             (ex_rs1),
    .immediate_i       (ex_immediate),
    .result_o          (csr_result),
    .pmp_read_data_i   (pmp_read_data),
    .write_data_o      (csr_write_data),
    .user_o            (user),
    .data_user_o       (data_user),
    .wfi_traps_o       (wfi_traps),
    .mcounteren_o      (mcounteren),
    .counter_read_i    (ex_slow_access),
    .counter_write_i   (wb_unit == UnitSlowCsr),
    .running_i         (running),
    .events_i          (wb_events),
    .time_i,
    .vector_i          (vector_q),
    .vector_accepted_i (offload_accepted && ex.op == OpVector),
    .vector_off_o      (vector_off),
    .irq_software_i,
    .irq_timer_i,
    .irq_external_i,
    .wake_o            (wake),
    .irq_o             (irq),
    .exception_i       (wb_trap),
    .exception_code_i  (wb_code),
    .exception_pc_i    (wb_pc),
    .exception_value_i (wb_trap_value),
    .interrupt_i       (interrupt),
    .interrupt_pc_i    (interrupt_pc),
    .ex_execute_i      (ex_execute),
    .mret_i            (wb_unit == UnitMret),
    .exception_vector_o(exception_vector),
    .interrupt_vector_o(interrupt_vector),
    .mepc_o            (mepc)
  );

  ////////////////
  // Protection //
  ////////////////

  // The privilege level changes only as an interrupt's handler issues, so ID must look ahead.
  logic id_user;

  assign id_user = user && !id_handler;

  core_pmp u_pmp (
    .clk_i,
    .rst_ni,
    .regions_i           (pmp_regions_q),
    .csr_access_i        (ex_slow_access),
    .csr_writes_i        (ex.op == OpCsrWrite),
    .csr_i               (ex_instr[31:20]),
    .csr_write_data_i    (csr_write_data),
    .csr_read_data_o     (pmp_read_data),
    .fetch_user_i        (id_user),
    .fetch_pc_i          (id_pc),
    .fetch_compressed_i  (is_compressed(id_instr[1:0])),
    .fetch_lower_denied_o(fetch_lower_denied),
    .fetch_upper_denied_o(fetch_upper_denied),
    .data_check_i        (ex.unit == UnitMemory),
    .data_user_i         (data_user),
    .data_writes_i       (ex.op != OpLoad && ex.op != OpLr),
    .data_address_i      (ex_rs1 + ex_immediate),
    .data_size_i         (ex.funct3[1:0]),
    .data_denied_o       (data_denied)
  );

  core_permissions u_permissions (
    .enabled_i     (user_mode_q || pmp_regions_q != '0),
    .user_i        (id_user),
    .wfi_traps_i   (wfi_traps),
    .mcounteren_i  (mcounteren),
    .lower_denied_i(fetch_lower_denied),
    .upper_denied_i(fetch_upper_denied),
    .pc_i          (id_pc),
    .csr_i         (id_instr[31:20]),
    .decoded_i     (id),
    .immediate_i   (id_immediate),
    .decoded_o     (permitted),
    .immediate_o   (permitted_immediate)
  );

  //////////////////////
  // Control and RVFI //
  //////////////////////

  core_controller u_controller (
    .clk_i,
    .rst_ni,
    .boot_addr_i,
    .slow_memory_i     (slow_memory_q),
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
    .ex_i              (ex),
    .ex_forwards_i     (ex_forwards),
    .ex_iterates_i     (ex_iterates),
    .ex_last_i         (ex_last),
    .ex_done_i         (ex_done),
    .ex_taken_i        (ex_taken),
    .ex_branch_target_i(ex_branch_target),
    .ex_free_o         (ex_free),
    .wb_unit_i         (wb_unit),
    .wb_rd_i           (wb_pending_rd),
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
    .ex_user_i       (user),
    .ex_rs1_i        (ex.rs1),
    .ex_rs2_i        (ex.rs2),
    .ex_rs1_data_i   (ex_rs1),
    .ex_rs2_data_i   (ex_rs2),
    .wb_retire_i     (wb_retire),
    .wb_trap_i       (wb_trap),
    .wb_code_i       (wb_code[4:0]),
    .wb_trap_value_i (wb_trap_value),
    .wb_instr_i      (wb_instr),
    .wb_pc_i         (wb_pc),
    .wb_next_pc_i    (wb_next_pc),
    .wb_rd_i         (wb_rd),
    .wb_result_i     (wb_result),
    .wb_loaded_i     (wb_accessed && memory_loaded),
    .wb_stored_i     (wb_accessed && memory_stored),
    .wb_address_i    (memory_address),
    .wb_mask_i       (memory_mask),
    .wb_stored_data_i(memory_stored_data),
    .rvfi_valid,
    .rvfi_order,
    .rvfi_insn,
    .rvfi_trap,
    .rvfi_intr,
    .rvfi_mode,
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

`ifndef SYNTHESIS
  // The core's assertions are immediate ones, since Verilator copies the signals of a concurrent
  // one in every evaluation.

  // The address at which the last instruction to leave WB said that the program goes on.
  word_t expected_pc_q;

  always_ff @(posedge clk_i) begin
    if (rvfi_valid) expected_pc_q <= wb_next_pc;
    if (rvfi_valid && rvfi_order != '0 && rvfi_ext_irq == '0) begin
      ProgramOrder_A: assert (wb_pc == expected_pc_q)
        else $error("an instruction was skipped or repeated");
    end
  end
`endif

endmodule

// Decides in each cycle which stages move, and where the fetch goes.
//
// A stage that waits for a port holds all the stages before it, IF included, so waits add up and
// never hide a bubble. A redirect's target reaches EX three cycles later. Jumps and interrupts
// redirect from ID, branches from EX, and exceptions, fences and mret from WB, which gives each its
// cost. A jump redirects as soon as it knows its target, so if the instruction before it then keeps
// it in ID, the target follows it without a bubble. With slow_memory_i, a wait for the data port
// counts as that too, as it does on the CV32E40P.
module core_controller
  import cvxif_pkg::word_t;
  import core_pkg::*;
(
  input  logic     clk_i,
  input  logic     rst_ni,
  input  word_t    boot_addr_i,
  input  logic     slow_memory_i,

  output logic     redirect_o,
  output word_t    target_o,
  output logic     if_step_o,
  input  logic     if_idle_i,

  input  logic     id_valid_i,
  input  logic     id_starved_i,
  input  decoded_t id_i,
  input  word_t    id_pc_i,
  input  word_t    id_jump_target_i,
  output logic     id_clear_o,
  output logic     id_issue_o,
  output bubble_e  id_bubble_o,

  input  decoded_t ex_i,
  input  logic     ex_forwards_i,  // A jalr in ID can already use the result of EX.
  input  logic     ex_iterates_i,  // EX does a step of its work that is not the last.
  input  logic     ex_last_i,  // EX waits for nothing more than a port's handshake.
  input  logic     ex_done_i,
  input  logic     ex_taken_i,
  input  word_t    ex_branch_target_i,
  output logic     ex_free_o,

  input  unit_e    wb_unit_i,
  input  reg_t     wb_rd_i,
  input  logic     wb_busy_i,
  input  logic     wb_trap_i,
  input  logic     wb_flush_i,
  input  word_t    wb_next_pc_i,

  input  irq_e     irq_i,
  input  word_t    interrupt_vector_i,
  output irq_e     interrupt_o,  // The first instruction of this interrupt's handler issues.
  output word_t    interrupt_pc_o,
  output logic     handler_o,  // The instruction in ID is the first of a handler.

  input  logic     wake_i,
  output logic     sleep_o,
  input  logic     halt_req_i,
  output logic     halted_o,
  output logic     running_o
);

  /////////////
  // Hazards //
  /////////////

  logic is_jalr, has_result, overwrites, load_use, base_in_ex, base_loading, base_pending, hazard;
  logic relinks, relinked_q, reloads;
  reg_t older_load, older_load_q;

  assign is_jalr    = id_i.unit == UnitJalr && id_i.rs1 != RegZero;
  assign has_result = id_i.unit inside {UnitAlu, UnitJal, UnitJalr, UnitBit, UnitMultiplier,
                                        UnitDivider} || id_i.op inside {OpCsrRead, OpCsrWrite};

  // Three stalls exist only to match the CV32E40P's timing. An instruction waits for a load in EX
  // that has the same rd, even x0. And a jalr or a load that overwrites its own base register stays
  // in an empty ID, where it waits for its own result.
  assign overwrites = has_result && id_i.rd == ex_i.rd;
  assign relinks    = ex_i.unit == UnitJalr && ex_i.rd == ex_i.rs1 && ex_i.rd != RegZero &&
                      !id_valid_i;
  assign reloads    = ex_i.unit == UnitMemory && ex_i.op == OpLoad && ex_i.rd == ex_i.rs1 &&
                      ex_i.rd != RegZero && !id_valid_i;

  assign load_use = ex_i.unit == UnitMemory && ex_i.op != OpStore &&
                    (overwrites || ex_i.rd != RegZero &&
                     (id_i.rs1 == ex_i.rd || id_i.rs2 == ex_i.rd || id_i.rs3 == ex_i.rd));

  // While EX waits for its port, the load ahead of it is remembered. Otherwise the wait would hide
  // the bubble that a jalr pays for using the loaded register.
  logic ex_holds, ex_waits;

  assign ex_holds   = ex_iterates_i ||
                      slow_memory_i && ex_i.unit == UnitMemory && !wb_busy_i && !ex_free_o;
  assign ex_waits   = ex_i.unit inside {UnitMemory, UnitOffload} && !ex_free_o && !ex_holds;
  assign older_load = wb_unit_i == UnitMemory && wb_rd_i != RegZero ? wb_rd_i : older_load_q;

  assign base_in_ex   = is_jalr && id_i.rs1 == ex_i.rd && !ex_forwards_i;
  assign base_loading = is_jalr && id_i.rs1 == older_load && !base_in_ex;
  assign base_pending = base_in_ex || base_loading;

  assign hazard = load_use || base_pending;

  ///////////////
  // Redirects //
  ///////////////

  logic booting_q;
  logic redirected_q;  // ID redirected while it was held.
  // The jump in ID has been held by an iterating instruction or a load-use hazard. That has covered
  // the cycle that its redirect costs.
  logic covered_q;
  irq_e entering_q;
  logic trapped_q;

  logic squash, id_decides, take_interrupt, may_jump, jump;

  assign squash     = booting_q || wb_flush_i || ex_taken_i;
  assign id_decides = id_valid_i && !wb_busy_i && !squash;

  // Neither an interrupt nor a jump waits for EX's handshake, so that a fetch never depends on
  // another port's grant.
  assign take_interrupt = id_decides && irq_i != IrqNone && entering_q == IrqNone && ex_last_i;
  assign may_jump       = id_decides && id_i.unit inside {UnitJal, UnitJalr} && !base_pending;
  assign jump           = may_jump && !redirected_q;

  assign redirect_o = squash || take_interrupt || jump;
  assign target_o   = booting_q      ? boot_addr_i :
                      wb_flush_i     ? wb_next_pc_i :
                      ex_taken_i     ? ex_branch_target_i :
                      take_interrupt ? interrupt_vector_i : id_jump_target_i;

  //////////////
  // Movement //
  //////////////

  logic sleeping_q, asleep, id_free;

  assign asleep = (sleeping_q || ex_i.unit == UnitWfi) && !wake_i;

  assign ex_free_o  = wb_flush_i || ex_done_i || ex_i.unit == UnitNone && !wb_busy_i;
  assign id_issue_o = ex_free_o && id_decides && !take_interrupt &&
                      !hazard && !asleep && !halt_req_i;
  assign id_free    = id_issue_o || ex_free_o && (!id_valid_i || take_interrupt);
  assign id_clear_o = id_free || squash || take_interrupt;
  assign if_step_o  = id_free && !redirect_o && (!redirected_q || covered_q) && !relinks &&
                      !reloads;

  always_comb begin
    id_bubble_o = BubbleOther;
    if (!squash && !take_interrupt) begin
      if (asleep) id_bubble_o = BubbleSleep;
      else if (relinked_q) id_bubble_o = BubbleJalr;
      else if (!id_valid_i) id_bubble_o = id_starved_i ? BubbleFetch : BubbleOther;
      else if (load_use && !base_loading) id_bubble_o = BubbleLoadUse;
      else if (base_pending) id_bubble_o = BubbleJalr;
    end
  end

  // An interrupt changes the CSRs only as its handler issues. Until then an exception of an older
  // instruction, or a halt, leaves no trace of it.
  assign interrupt_o = id_issue_o ? entering_q : IrqNone;
  assign handler_o   = trapped_q || entering_q != IrqNone;

  always_ff @(posedge clk_i) begin
    if (take_interrupt) interrupt_pc_o <= id_pc_i;
  end

  logic started_q;

  assign sleep_o   = sleeping_q && !wake_i && wb_unit_i == UnitNone && if_idle_i;
  assign running_o = started_q && !halted_o;

  always_ff @(posedge clk_i or negedge rst_ni) begin
    if (!rst_ni) begin
      booting_q    <= 1'b1;
      started_q    <= 1'b0;
      redirected_q <= 1'b0;
      covered_q    <= 1'b0;
      relinked_q   <= 1'b0;
      older_load_q <= RegZero;
      entering_q   <= IrqNone;
      trapped_q    <= 1'b0;
      sleeping_q   <= 1'b0;
      halted_o     <= 1'b0;
    end else begin
      booting_q    <= 1'b0;
      started_q    <= started_q || ex_i.unit != UnitNone;
      redirected_q <= (redirected_q || redirect_o) && !id_free && !squash;
      covered_q    <= !id_clear_o &&
                      (covered_q || may_jump && (ex_holds || ex_free_o && load_use));
      relinked_q   <= ex_free_o ? relinks && !squash : relinked_q;
      older_load_q <= ex_waits ? older_load : RegZero;
      trapped_q    <= wb_trap_i || trapped_q && !id_issue_o;
      sleeping_q   <= asleep && (sleeping_q || ex_done_i);
      halted_o     <= halt_req_i && ex_i.unit == UnitNone && !wb_busy_i;
      if (take_interrupt) entering_q <= irq_i;
      else if (id_issue_o || wb_flush_i) entering_q <= IrqNone;
    end
  end

  logic unused_decoded;
  assign unused_decoded = ^{id_i.cause, id_i.funct3, id_i.use_immediate,
                            ex_i.cause, ex_i.funct3, ex_i.use_immediate, ex_i.rs2, ex_i.rs3};

`ifndef SYNTHESIS
  always_ff @(posedge clk_i) begin
    // Loaded data is not forwarded, so the hazards must keep such an instruction out of EX.
    if (wb_unit_i == UnitMemory && wb_rd_i != RegZero) begin
      NoLoadUse_A: assert (ex_i.rs1 != wb_rd_i && ex_i.rs2 != wb_rd_i && ex_i.rs3 != wb_rd_i)
        else $error("EX reads the register that WB is still loading");
    end
    if (sleep_o) begin
      RestsWhenAsleep_A: assert (ex_i.unit == UnitNone)
        else $error("the core sleeps with an instruction in EX");
    end
  end
`endif

endmodule

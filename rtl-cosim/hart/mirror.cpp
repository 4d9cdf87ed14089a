#include "rtl-cosim/hart/mirror.hpp"

namespace pqvp::hart {

void Mirror::restart() {
  next_pc_ = hart_.state().pc;
  last_was_wfi_ = false;
  self_jumps_ = 0;
  open_trap_.reset();
  has_ended_ = false;
}

void Mirror::trap(const Rvfi& retired, const core::Instruction& in) {
  core::HartState& state = hart_.state();
  core::Trap trap{core::Cause::Unknown, retired.pc};
  if (retired.causes)
    trap = {core::Cause{retired.causes->cause}, retired.pc, retired.causes->value};
  if (!quirks_.has_csrs) {
    return hart_.halt({.reason = core::Halt::Reason::NoHandler, .trap = trap});
  }
  if (quirks_.speaks(CoreQuirks::kNoTrapPc)) {
    open_trap_ = trap;
  } else if (hart_.halt_unless_handled(trap, retired.next_pc)) {
    return;
  }
  if (in.kind() == core::Kind::Csr) {
    core::Tally delay;
    state.timing.charge_delay(in, retired.pc, state.pipeline, delay);
    state.totals.add(delay.events);
  }
  state.pipeline = core::kRedirected;
  state.pc = retired.next_pc;
}

void Mirror::retire(const Rvfi& retired, const core::Instruction& in) {
  if (has_ended_) return;
  core::HartState& state = hart_.state();
  if (open_trap_ && hart_.halt_unless_handled(*std::exchange(open_trap_, {}), retired.pc)) return;
  const u32 interrupted_pc = std::exchange(next_pc_, retired.next_pc);
  last_was_wfi_ = retired.traps == 0 && in.kind() == core::Kind::Wfi;
  if (retired.causes && retired.causes->interrupt != 0) {
    const core::Cause cause{core::kInterruptFlag | retired.causes->interrupt};
    if (hart_.halt_unless_handled({cause, interrupted_pc}, retired.pc)) return;
  }
  if (retired.traps != 0) return trap(retired, in);

  if (ends_region(in)) hart_.host().end_region();
  core::Instruction done = in;
  done.rd = retired.rd;
  const bool taken = in.kind() == core::Kind::Branch && retired.next_pc != retired.pc + in.length;
  core::Tally tally;
  state.timing.charge(done, retired.pc, taken, state.pipeline, tally);
  if (in.kind() == core::Kind::Load || in.kind() == core::Kind::Store) {
    state.timing.note_misalignment(state.x[in.rs1] + in.imm, access_size(in.row()), state.pipeline);
  }
  state.totals.add(tally.events);
  state.history.note(retired.pc);
  if (core::StackMark::may_lower(done)) {
    state.stack.note(state.x[core::StackMark::origin_of(in)], retired.rd_value);
  }
  if (retired.rd != 0) state.x[retired.rd] = retired.rd_value;
  state.pc = retired.next_pc;
  self_jumps_ = retired.next_pc == retired.pc ? self_jumps_ + 1 : 0;

  if (in.kind() == core::Kind::Mret) hart_.trap_watch().returned(state);
  if (begins_region(in)) {
    ++state.totals.cycles;  // The marker's own cycle lies outside the region.
    hart_.host().begin_region(state.x[in.rs1]);
    --state.totals.cycles;
  }
  has_ended_ =
      hart_.halted() && (in.kind() == core::Kind::Ebreak || in.kind() == core::Kind::Store);
}

}  // namespace pqvp::hart

#include "vp/tools/leaks/flow_rules.hpp"

namespace pqvp::leaks {

bool FlowRules::before(const core::Instruction& in) {
  old_sp_ = state_.x[Stacks::kSp];
  if (quick_.writers) {
    quick_.writers->current = quick_.calls.site(state_.pc);
    is_ending_region_ = core::ends_region(in);
  }
  return false;
}

void FlowRules::retired(const core::Instruction& in, u32 pc) {
  is_ending_region_ = false;
  follow_calls(in, pc);
  if (quick_.fresh && in.kind() == core::Kind::Store) {
    quick_.note_store(in.rs1, {state_.x[in.rs1] + in.imm, access_size(in.row())}, old_sp_);
  }
  if (quick_.fresh && core::is_jump(in) && in.rd != 0) quick_.note_call(old_sp_);
  if (quick_.stacks && in.rd != 0) follow_stack(in, pc);
}

void FlowRules::trapped(const core::Trap& trap) {
  quick_.calls.enter_handler(trap.pc, state_.x[Stacks::kSp], core::is_interrupt(trap.cause));
}

void FlowRules::follow_calls(const core::Instruction& in, u32 pc) {
  CallStack& calls = quick_.calls;
  if (in.kind() == core::Kind::Mret) return calls.leave_handler(state_.pc, old_sp_);
  if (!core::is_jump(in)) return;
  if (in.rd != 0) return calls.call(pc, pc + in.length, old_sp_);
  if (in.kind() == core::Kind::Jalr) return calls.jump(pc, in.rs1, state_.pc, old_sp_);
  if (calls.is_tail_call(pc, state_.pc)) calls.tail_call(pc);
}

void FlowRules::follow_stack(const core::Instruction& in, u32 pc) {
  Stacks& stacks = *quick_.stacks;
  const bool is_from_sp =
      Stacks::keeps_pointer(in.index) &&
      (stacks.is_from_sp(in.rs1) || (in.kind() == core::Kind::Alu && stacks.is_from_sp(in.rs2)));
  if (in.rd != Stacks::kSp) return stacks.wrote(in.rd, is_from_sp);
  if (is_completed_by_next(in)) return stacks.begin_switch();
  quick_.move_sp(pc, in.rs1, old_sp_, state_.x[Stacks::kSp], is_from_sp);
}

// The lui or auipc of `la sp, top` gives a value that may lie outside the stack.
bool FlowRules::is_completed_by_next(const core::Instruction& in) const {
  if (in.kind() != core::Kind::Lui && in.kind() != core::Kind::Auipc) return false;
  const std::optional<core::Instruction> next = hart_.fetch(state_.pc);
  return next && next->rd == Stacks::kSp && next->rs1 == Stacks::kSp;
}

}  // namespace pqvp::leaks

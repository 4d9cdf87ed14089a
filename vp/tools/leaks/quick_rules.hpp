#pragma once

#include "models/core/engine/shadow.hpp"
#include "vp/tools/leaks/bit_names.hpp"
#include "vp/tools/leaks/fresh_memory.hpp"
#include "vp/tools/leaks/stacks.hpp"

namespace pqvp::leaks {

// All that the checks follow, and the part of their rules that runs inside the interpreter:
// arithmetic, and those jumps, branches, loads and stores that give no finding and stay in a
// memory. All else goes to CoreRules and FlowRules.
class QuickRules final : public core::Shadow {
 public:
  explicit QuickRules(const ToolContext& context);

  core::Op::Handler handler_for(const core::Instruction& in, u32 pc) override;
  // Whether an instruction there may have been given a handler, and so was taken to be public.
  bool may_have_run(u32 address, u32 size) const {
    return address <= last_pc_ + 3 && u64{address} + size > first_pc_;
  }
  // The instruction at `pc` sets sp. `base` is its first operand.
  void move_sp(u32 pc, u8 base, u32 old_sp, u32 sp, bool is_from_sp) {
    stacks->set_sp(sp, is_from_sp);
    if (fresh && is_from_sp && sp < old_sp) fresh->add_frame(pc, sp, old_sp);
    if (fresh && is_from_sp && sp > old_sp) fresh->forget_early_stores(old_sp, sp - 1);
    // This may switch to a stack in a local array, and the way back down then makes no new frame.
    if (sp > old_sp && base != Stacks::kSp) stacks->forget_copies();
  }
  // These two are for --check-uninitialised. A store takes its address from the register `base`.
  void note_store(u8 base, AddressRange bytes, u32 sp) {
    if (stacks->is_from_sp(base) && bytes.base < sp) fresh->note_early_store(bytes, sp);
  }
  void note_call(u32 sp) { fresh->forget_early_stores(sp, sp); }

  // Each is there only if a check needs it.
  std::optional<Plane> secrets;
  std::optional<Plane> uninitialised;
  std::optional<Stacks> stacks;
  std::optional<Writers> writers;
  CallStack calls;
  std::optional<FreshMemory> fresh;
  BitNames names;  // Those of the uninitialised bits.

 private:
  u32 first_pc_ = ~0U;
  u64 last_pc_ = 0;
};

}  // namespace pqvp::leaks

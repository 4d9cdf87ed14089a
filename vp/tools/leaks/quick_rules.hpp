#pragma once

#include "models/common/leaks/shadow_memory.hpp"
#include "models/core/engine/shadow.hpp"
#include "vp/tools/leaks/stacks.hpp"

namespace pqvp::leaks {

// What --check-wiping follows besides the secret bits.
struct Traces {
  Writers writers;
  Stacks stacks;
};

// The part of CoreRules that runs inside the interpreter: arithmetic, and those branches, loads and
// stores that leak nothing and stay in a memory. All else goes to CoreRules.
class QuickRules final : public core::Shadow {
 public:
  explicit QuickRules(const ShadowMemory& shadow) : memory(shadow) {}

  core::Op::Handler handler_for(const core::Instruction& in, u32 pc) override;
  // Whether an instruction there may have been given a handler, and so was taken to be public.
  bool may_have_run(u32 address, u32 size) const {
    return address <= last_pc_ + 3 && u64{address} + size > first_pc_;
  }

  const ShadowMemory& memory;
  std::array<u32, core::kDiscardRegister + 1> registers{};
  std::optional<Traces> traces;

 private:
  u32 first_pc_ = ~0U;
  u64 last_pc_ = 0;
};

}  // namespace pqvp::leaks

#pragma once

#include "models/core/hart/observer.hpp"
#include "vp/tools/leaks/quick_rules.hpp"

namespace pqvp::leaks {

// Follows calls, traps and sp on the slow path, as QuickRules does within the interpreter.
class FlowRules final : public core::Observer {
 public:
  FlowRules(core::Hart& hart, QuickRules& quick)
      : hart_(hart), state_(hart.state()), quick_(quick) {}

  bool is_ending_region() const { return is_ending_region_; }

  bool before(const core::Instruction& in) override;
  void retired(const core::Instruction& in, u32 pc) override;
  void trapped(const core::Trap& trap) override;

 private:
  void follow_calls(const core::Instruction& in, u32 pc);
  void follow_stack(const core::Instruction& in, u32 pc);
  bool is_completed_by_next(const core::Instruction& in) const;

  core::Hart& hart_;
  const core::HartState& state_;
  QuickRules& quick_;
  u32 old_sp_ = 0;
  bool is_ending_region_ = false;
};

}  // namespace pqvp::leaks

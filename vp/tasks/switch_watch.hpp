#pragma once

#include <unordered_map>
#include <vector>

#include "models/core/core.hpp"
#include "vp/host/console.hpp"
#include "vp/loader/source_lines.hpp"

namespace pqvp {

// Warns once if firmware whose tasks are not followed takes turns between stacks. The sign of that
// is that it resumes a stack just where it had left it. Start-up code and longjmp never come back,
// and a handler with a stack of its own returns to the one that it interrupted.
class SwitchWatch final : private core::StackListener {
 public:
  SwitchWatch(core::Core& core, Console& console, const SourceLines& lines);

  // For a reset.
  void forget();

 private:
  void replacing(const core::Instruction& in, u32 result) override;
  void trapped() override;
  void returned_from_trap() override;

  u32 sp() const { return state_.x[core::StackMark::kSp]; }
  void warn();
  void stop_watching_instructions();

  core::Core& core_;
  core::HartState& state_;
  Console& console_;
  const SourceLines& lines_;
  std::vector<u32> interrupted_;       // The sp at each trap that has not returned.
  std::unordered_map<u32, u32> left_;  // For each sp that was left upwards, the pc that did so.
  u32 replacements_ = 0;
  bool is_in_handler_ = false;
  bool has_warned_ = false;
};

}  // namespace pqvp

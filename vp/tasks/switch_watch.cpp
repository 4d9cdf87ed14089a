#include "vp/tasks/switch_watch.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace pqvp {
namespace {

// Each takes the slow path, so firmware that makes this many without a switch is left alone.
constexpr u32 kMaxReplacements = 20'000;
constexpr std::size_t kMaxOpenTraps = 256;

}  // namespace

SwitchWatch::SwitchWatch(core::Core& core, Console& console, const SourceLines& lines)
    : core_(core), state_(core.hart().state()), console_(console), lines_(lines) {
  state_.stack.watch = core::StackMark::Watch::LikelySwitches;
  core.hart().attach(*this);
}

void SwitchWatch::forget() {
  interrupted_.clear();
  left_.clear();
  is_in_handler_ = false;
}

// Of two tasks that take turns, the lower one is left upwards and resumed downwards. Only alloca
// also moves down, but it does not load sp, and its instruction never moves up.
void SwitchWatch::replacing(const core::Instruction& in, u32 result) {
  if (++replacements_ == kMaxReplacements) stop_watching_instructions();
  if (is_in_handler_) return;
  const auto left = left_.find(result);
  if (result < sp() && left != left_.end() &&
      (in.kind() == core::Kind::Load || left->second == state_.pc)) {
    return warn();
  }
  if (result > sp() && core_.hart().windows().find_memory(sp() - 4, 4) != nullptr) {
    left_[sp()] = state_.pc;
  }
}

void SwitchWatch::trapped() {
  is_in_handler_ = true;
  if (interrupted_.size() == kMaxOpenTraps) interrupted_.erase(interrupted_.begin());
  interrupted_.push_back(sp());
}

void SwitchWatch::returned_from_trap() {
  is_in_handler_ = false;
  if (!interrupted_.empty() && interrupted_.back() == sp()) return interrupted_.pop_back();
  if (sp() != 0 && std::ranges::find(interrupted_, sp()) != interrupted_.end()) warn();
}

void SwitchWatch::warn() {
  if (std::exchange(has_warned_, true)) return;
  stop_watching_instructions();
  console_.warn(fmt::format(
      "the firmware switches between stacks, so regions, call graphs and stack peaks mix its tasks "
      "up; name the variable that points to the running task with --tasks SYMBOL, or give --tasks "
      "none\n  at cycle {}, in {}",
      state_.totals.cycles, lines_.describe(state_.pc)));
}

void SwitchWatch::stop_watching_instructions() {
  using Watch = core::StackMark::Watch;
  if (std::exchange(state_.stack.watch, Watch::None) != Watch::None) core_.forget_code();
}

}  // namespace pqvp

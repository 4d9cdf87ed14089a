#include "models/core/hart/trap_watch.hpp"

#include <algorithm>

namespace pqvp::core {
namespace {

// A handler may fix the cause in memory over a few rounds, but not over this many.
constexpr unsigned kHopelessRepeats = 100;
constexpr unsigned kStackPointer = 2;

}  // namespace

std::optional<Halt> TrapWatch::entered(const Trap& trap, const HartState& state) {
  // Ignore sp and mtval, which change in every round if the handler overflows the stack.
  std::array<u32, 32> registers{};
  std::copy_n(state.x.begin(), registers.size(), registers.begin());
  registers[kStackPointer] = 0;
  const bool same_place = trap.pc == latest_.pc && trap.cause == latest_.cause;

  const bool nested = open_.has_value();
  // Restarting an ecall is how a blocking system call waits.
  const bool retried =
      retired_at_return_ == state.totals.events[kRetired] && !is_environment_call(trap.cause);
  const bool circles = same_place && !is_interrupt(trap.cause) &&
                       (nested ? registers == registers_ : retried && trap == latest_);
  repeats_ = circles ? repeats_ + 1 : 0;

  if (!nested || !same_place) {
    outer_ = open_;
    open_ = trap;
  }
  latest_ = trap;
  registers_ = registers;

  if (repeats_ < kHopelessRepeats) return std::nullopt;
  if (!nested) return Halt{.reason = Halt::Reason::HandlerReturns, .trap = trap};
  return Halt{
      .reason = Halt::Reason::HandlerTraps, .trap = outer_ ? outer_ : open_, .second_trap = open_};
}

void TrapWatch::returned(const HartState& state) {
  open_.reset();
  retired_at_return_ = state.totals.events[kRetired];
}

}  // namespace pqvp::core

#pragma once

#include <array>
#include <optional>

#include "models/core/hart/history.hpp"
#include "models/core/hart/stack_mark.hpp"
#include "models/core/hart/timing.hpp"

namespace pqvp::core {

// Writes to x0 go here, so that they need no test.
inline constexpr u8 kDiscardRegister = 32;

// Where the hart stands between two instructions, apart from its CSRs, and what it has done so far.
struct HartState {
  std::array<u32, 33> x{};
  u32 pc = 0;
  std::optional<u32> reservation;  // The address of the last lr.w.
  StackMark stack;
  Pipeline pipeline;
  Timing timing;
  Totals totals;
  History history;
};

}  // namespace pqvp::core

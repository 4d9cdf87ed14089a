#pragma once

#include "models/core/hart/hart_state.hpp"
#include "models/core/hart/trap.hpp"

namespace pqvp::core {

// Detects a trap handler that will loop for ever.
class TrapWatch {
 public:
  // Returns why to halt, if this trap shows that the handler is stuck.
  std::optional<Halt> entered(const Trap& trap, const HartState& state);
  void returned(const HartState& state);

  // The latest trap, unless its handler has returned.
  const std::optional<Trap>& open_trap() const { return open_; }

 private:
  std::optional<Trap> open_;
  std::optional<Trap> outer_;  // The trap that `open_` is nested in, if they differ.
  Trap latest_;
  std::array<u32, 32> registers_{};
  std::optional<u64> retired_at_return_;
  unsigned repeats_ = 0;
};

}  // namespace pqvp::core

#pragma once

#include "models/core/hart/hart.hpp"
#include "rtl-cosim/hart/core_ports.hpp"

namespace pqvp::hart {

// Copies what the RTL retires into the platform's hart, which executes nothing meanwhile. Regions,
// counters, host calls and fault reports then work as they do for the model.
class Mirror {
 public:
  Mirror(core::Hart& hart, const CoreQuirks& quirks) : hart_(hart), quirks_(quirks) {}

  // The RTL starts at the hart's program counter.
  void restart();
  void retire(const Rvfi& retired, const core::Instruction& in);
  // How often in a row the last instruction has jumped to itself.
  u64 self_jumps() const { return self_jumps_; }
  bool last_was_wfi() const { return last_was_wfi_; }

 private:
  void trap(const Rvfi& retired, const core::Instruction& in);

  core::Hart& hart_;
  const CoreQuirks& quirks_;
  std::optional<core::Trap> open_trap_;  // One whose handler only the next retirement will show.
  u32 next_pc_ = 0;
  bool last_was_wfi_ = false;
  u64 self_jumps_ = 0;
  bool has_ended_ = false;  // Instructions that retire after the exit do not count.
};

}  // namespace pqvp::hart

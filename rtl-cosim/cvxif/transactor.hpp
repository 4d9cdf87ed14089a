#pragma once

#include "models/common/offload.hpp"
#include "rtl-cosim/cvxif/port.hpp"

namespace pqvp::cvxif {

// Turns the offload link into CV-X-IF, as a core that has its operands ready, commits with the
// offer and never stalls a result. The RTL is clocked only inside a call.
class Transactor {
 public:
  // CV-X-IF sets no time limit. This one is far above a short instruction's, yet passes in a
  // moment.
  static constexpr u64 kWatchdogCycles = 100'000;

  explicit Transactor(RtlInstance& rtl, u64 watchdog_cycles = kWatchdogCycles)
      : block_(rtl.block()), port_(rtl), watchdog_cycles_(watchdog_cycles) {}

  OffloadResponse offload(const OffloadRequest& request);
  // A cycle in which only the block's other links have work.
  void idle_cycle() { port_.idle_cycle(); }
  // Gives a result that nobody asked for the time to show.
  void finish();

 private:
  std::string block_;
  Port port_;
  u64 watchdog_cycles_;
  Tag tag_;
};

}  // namespace pqvp::cvxif

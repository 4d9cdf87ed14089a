#pragma once

#include "models/common/offload.hpp"
#include "rtl-cosim/cvxif/port.hpp"

namespace pqvp::cvxif {

// Turns the offload link into CV-X-IF, as a core that has its operands ready, commits with the
// offer and never stalls a result. The RTL is clocked only inside a call.
class Transactor {
 public:
  // CV-X-IF sets no time limit. This one is far above any instruction's, yet passes in a moment.
  static constexpr u64 kWatchdogCycles = 100'000;

  explicit Transactor(RtlInstance& rtl) : block_(rtl.block()), port_(rtl) {}

  OffloadResponse offload(const OffloadRequest& request);
  // Gives a result that nobody asked for the time to show.
  void finish();

 private:
  std::string block_;
  Port port_;
  Tag tag_;
};

}  // namespace pqvp::cvxif

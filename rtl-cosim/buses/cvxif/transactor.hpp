#pragma once

#include <optional>

#include "models/common/offload.hpp"
#include "rtl-cosim/buses/cvxif/port.hpp"
#include "rtl-cosim/buses/cvxif/restless_core.hpp"
#include "rtl-cosim/harness/stalls.hpp"
#include "rtl-cosim/harness/watchdog.hpp"

namespace pqvp::cvxif {

// Turns the offload link into CV-X-IF. Without stalls it is a core that has its operands ready,
// commits with the offer and takes a result at once. The RTL is clocked only inside a call.
class Transactor {
 public:
  Transactor(RtlInstance& rtl, Stalls stalls, const std::string& prefix = "x_");

  OffloadResponse offload(const OffloadRequest& request, Watchdog& watchdog);
  // A cycle in which only the block's other links have work.
  void idle_cycle() { restless_ ? restless_->idle_cycle() : port_.idle_cycle(); }
  // Runs idle cycles at the end, so that the checker can catch a spurious result.
  void finish();

 private:
  RtlInstance& rtl_;
  Port port_;
  std::optional<RestlessCore> restless_;
  Tag tag_;
};

}  // namespace pqvp::cvxif

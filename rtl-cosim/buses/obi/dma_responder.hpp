#pragma once

#include <deque>
#include <optional>
#include <string>

#include "models/common/ram_port.hpp"
#include "rtl-cosim/buses/obi/port.hpp"
#include "rtl-cosim/harness/stalls.hpp"

namespace pqvp::obi {

// Serves a manager port of the RTL from a RamPort. It performs a request in the cycle in which it
// first shows, grants it after RAM's wait, and answers in the next cycle.
class DmaResponder {
 public:
  // Who answers for a request outside RAM: RTL that should have checked the address, with a
  // Mismatch, or the firmware that gave it, with a BusFault.
  enum class Blame { Rtl, Firmware };

  // The RTL must still be in reset.
  DmaResponder(RtlInstance& rtl, const std::string& name, std::optional<u32> stall_seed,
               Blame blame = Blame::Rtl);

  void attach(RamPort& ram) { ram_ = &ram; }
  // At the start of each cycle. Throws for a request outside RAM.
  void drive();
  // Before each edge. Returns whether a request was granted.
  bool check_cycle();
  void check_drained() const { port_.check_drained(); }

  bool is_waiting() const { return wait_.has_value(); }
  u64 writes() const { return writes_; }

 private:
  u32 perform(const ManagerPins& request);

  std::string block_;
  std::string name_;
  Blame blame_;
  ManagerPort port_;
  Stalls stalls_;
  RamPort* ram_ = nullptr;
  std::optional<u32> wait_;  // What is left of it, for a request that has been performed.
  u32 word_ = 0;             // What that request read.
  std::deque<u32> responses_;
  u64 writes_ = 0;
};

}  // namespace pqvp::obi

#pragma once

#include <deque>
#include <functional>
#include <string>
#include <utility>

#include "models/common/memory.hpp"
#include "rtl-cosim/buses/obi/port.hpp"

namespace pqvp::obi {

// RAM on a manager port of the RTL. It holds back the first grant of each burst for a latency, then
// grants a word a cycle and answers each in the next.
class BurstRam {
 public:
  BurstRam(RtlInstance& rtl, const std::string& name, u32 burst_words, u32 latency);

  void connect(MemoryTarget& ram, AddressRange addresses) {
    ram_ = &ram;
    addresses_ = addresses;
  }
  // The cycles that the memory itself has waited since the last call. They do not show on the pins.
  u64 take_wait() { return std::exchange(memory_wait_, 0); }
  void before_edge() {
    if (active_ || port_.requests()) serve();
  }
  void after_edge() {
    if (active_) drive();
  }
  void check_drained() const { port_.check_drained(); }

  // Called with the first address of each burst.
  std::function<void(u32 address)> on_burst;
  // If set, it is asked before each grant and each response whether to delay it by a cycle.
  std::function<bool()> stall;

 private:
  void serve();
  u32 access(const ManagerPins& request);
  void drive();

  std::string block_;
  std::string name_;
  ManagerPort port_;
  MemoryTarget* ram_ = nullptr;
  AddressRange addresses_;
  u64 memory_wait_ = 0;
  u32 burst_words_;
  u32 latency_;
  bool active_ = false;  // False while the pins are idle, which lets us skip the checker.
  u32 waited_ = 0;
  u32 granted_words_ = 0;
  std::deque<u32> responses_;
};

}  // namespace pqvp::obi

#pragma once

#include <deque>
#include <optional>
#include <string>

#include "models/common/memory.hpp"
#include "rtl-cosim/buses/obi/port.hpp"
#include "rtl-cosim/harness/stalls.hpp"

namespace pqvp::obi {

// Serves a manager port of the RTL from the memory link. It performs a request in the cycle in
// which it first shows, grants it after RAM's wait, and answers in the next cycle.
class DmaResponder {
 public:
  // Who is at fault for a request outside RAM: the RTL, which should have checked the address (a
  // Mismatch), or the firmware that supplied it (a BusFault).
  enum class Blame { Rtl, Firmware };

  // The RTL must still be in reset.
  DmaResponder(RtlInstance& rtl, const std::string& name, std::optional<u32> stall_seed,
               Blame blame = Blame::Rtl);

  void connect(MemoryTarget& ram, AddressRange addresses) {
    ram_ = &ram;
    addresses_ = addresses;
  }
  // Call this at the start of each cycle; `cycle` is 0 if unknown. Throws for a request outside
  // RAM, and for a bus error unless the port has NAME_err_i.
  void drive(u64 cycle = 0);
  // Call this before each clock edge. Returns whether a request was granted.
  bool check_cycle();
  void check_drained() const { port_.check_drained(); }
  // Call this before the RTL is reset.
  void reset();

  bool is_waiting() const { return wait_.has_value(); }
  u64 writes() const { return writes_; }

 private:
  struct Response {
    u32 data = 0;
    bool failed = false;
  };

  u32 perform(const ManagerPins& request, u64 cycle);

  std::string block_;
  std::string name_;
  Blame blame_;
  ManagerPort port_;
  Stalls stalls_;
  u8* error_ = nullptr;
  MemoryTarget* ram_ = nullptr;
  AddressRange addresses_;
  // For a request that has been performed but not granted: the rest of its wait, and its response.
  std::optional<u32> wait_;
  Response response_;
  std::deque<Response> responses_;
  u64 writes_ = 0;
};

}  // namespace pqvp::obi

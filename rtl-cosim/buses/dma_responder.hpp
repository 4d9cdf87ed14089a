#pragma once

#include <optional>
#include <string>

#include "models/common/memory.hpp"
#include "rtl-cosim/harness/rtl_instance.hpp"
#include "rtl-cosim/harness/stalls.hpp"

namespace pqvp {

// Serves a manager port of the RTL from the memory link. Each bus derives its own.
class DmaResponder {
 public:
  // What a request outside memory is: the RTL's fault, since it should have checked the address (a
  // Mismatch); that of the firmware that supplied it (a BusFault); or just a bus error.
  enum class Blame { Rtl, Firmware, Nobody };

  DmaResponder(const DmaResponder&) = delete;
  DmaResponder& operator=(const DmaResponder&) = delete;
  virtual ~DmaResponder() = default;

  void connect(MemoryTarget& ram, AddressRange addresses) {
    ram_ = &ram;
    addresses_ = addresses;
  }
  // Call this at the start of each cycle; `cycle` is 0 if unknown. It throws for a bus error that
  // the port cannot signal.
  virtual void drive(u64 cycle) = 0;
  // Call this before each clock edge. Returns whether a transfer has moved on.
  virtual bool check_cycle() = 0;
  virtual void check_drained() const = 0;
  // Call this before the RTL is reset.
  virtual void reset() = 0;
  // Whether the RTL is waiting for memory.
  virtual bool is_waiting() const = 0;

  u64 writes() const { return writes_; }

 protected:
  struct Outcome {
    u32 wait = 0;
    bool failed = false;
  };

  DmaResponder(const RtlInstance& rtl, std::string port, Blame blame);

  // Moves the enabled bytes of one beat. `lanes` is the whole data bus, and `address` lies on it.
  Outcome move_beat(Access access, u64 address, u64 enables, std::span<u8> lanes, u64 cycle);

  Stalls stalls_;
  bool signals_errors_ = true;

 private:
  std::optional<u32> move(Access access, u64 address, std::span<u8> bytes, u64 cycle);

  std::string block_;
  std::string name_;
  Blame blame_;
  MemoryTarget* ram_ = nullptr;
  AddressRange addresses_;
  u64 writes_ = 0;
};

}  // namespace pqvp

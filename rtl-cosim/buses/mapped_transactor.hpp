#pragma once

#include <optional>
#include <span>

#include "models/common/memory.hpp"
#include "rtl-cosim/harness/own_clock.hpp"

namespace pqvp {

// A load or store within one aligned word, with each byte in its own lane.
struct WordRequest {
  WordRequest(Access access, u32 first_byte, std::span<const u8> bytes);

  bool writes;
  u32 address;
  u8 byte_enables;
  u32 data = 0;
};

// Turns the calls of the memory link into cycles on a port on which the RTL is the subordinate.
// Each bus derives its own.
class MappedTransactor : public OwnClock {
 public:
  using OwnClock::OwnClock;

  // As MemoryTarget::transfer.
  std::optional<u32> transfer(Access access, u32 address, std::span<u8> data, u64 cycle);
  // Transfers any range as soon as the RTL can, in none of the platform's time. Returns whether it
  // got no error.
  bool transfer_untimed(Access access, u32 address, std::span<u8> data);
  void finish() {
    drain();
    check_drained();
  }
  virtual void check_drained() const = 0;
  virtual bool has_byte_enables() const = 0;

  // The memory link has no wait for an error. If this is false, one that waits is a Mismatch.
  bool errors_may_wait = false;

 protected:
  struct Answer {
    u32 data = 0;
    bool failed = false;
    u64 waited = 0;  // Only looked at for an error, and without any stalls of our own.
  };

 private:
  // Clocks every cycle in which the port cannot start the next transfer.
  virtual Answer exchange(const WordRequest& request) = 0;
};

}  // namespace pqvp

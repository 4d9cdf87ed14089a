#pragma once

#include "models/common/memory.hpp"
#include "models/common/offload.hpp"
#include "models/vector/activity.hpp"
#include "models/vector/plan.hpp"

namespace pqvp::vector {

// Does loads and stores, and counts their cycles. A bus error does not stop the transfers, since
// hardware would have a varying number of them under way by the time that it learns of the error.
class MemoryPort {
 public:
  MemoryPort(u32 bytes, Activity& activity)
      : shift_(std::countr_zero(bytes)), activity_(activity) {}

  void connect(MemoryTarget& ram, AddressRange addresses) {
    ram_ = &ram;
    addresses_ = addresses;
  }
  // Runs the whole instruction, and leaves vstart as that ends.
  OffloadResponse transfer(const Plan& plan, const OffloadRequest& request, State& state) const;

  // For lockstep with RTL that has already run: past a bus error, store only what that has stored.
  bool follows_rtl = false;

 private:
  OffloadResponse contiguous(const Plan& plan, const OffloadRequest& request, u32 end,
                             State& state) const;
  OffloadResponse by_element(const Plan& plan, const OffloadRequest& request, State& state) const;
  // These add their cycles to `response`, and make it trap at the first bus error.
  void move(bool stores, u32 address, std::span<u8> data, OffloadResponse& response) const;
  void move_wide(bool stores, u32 address, std::span<u8> data, OffloadResponse& response) const;
  void move_range(bool stores, u32 address, std::span<u8> data, OffloadResponse& response) const;
  void move_words(bool stores, u32 address, std::span<u8> data, OffloadResponse& response) const;
  void store_if_there(u32 address, std::span<u8> data) const;

  int shift_;
  Activity& activity_;
  MemoryTarget* ram_ = nullptr;
  AddressRange addresses_;
};

}  // namespace pqvp::vector

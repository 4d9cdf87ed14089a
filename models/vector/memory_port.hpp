#pragma once

#include "models/common/memory.hpp"
#include "models/vector/plan.hpp"

namespace pqvp::vector {

// Does loads and stores, and counts their cycles. Throws BusFault outside RAM and for a bus error.
class MemoryPort {
 public:
  explicit MemoryPort(u32 bytes) : shift_(std::countr_zero(bytes)) {}

  void connect(MemoryTarget& ram, AddressRange addresses) {
    ram_ = &ram;
    addresses_ = addresses;
  }
  // Returns the cycles: one for each beat, plus the memory's waits.
  u64 transfer(const Plan& plan, const Fields& fields, u32 base, u32 stride, State& state) const;

 private:
  u64 by_element(const Plan& plan, const Fields& fields, u32 base, u32 stride, State& state) const;
  [[noreturn]] void fail_outside(Access access, u32 address, std::span<u8> data) const;
  bool reaches(u32 address, u32 size) const;
  u64 move(bool stores, u32 address, std::span<u8> data) const;

  int shift_;
  MemoryTarget* ram_ = nullptr;
  AddressRange addresses_;
};

}  // namespace pqvp::vector

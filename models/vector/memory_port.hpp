#pragma once

#include "models/common/ram_port.hpp"
#include "models/vector/plan.hpp"

namespace pqvp::vector {

// Does loads and stores, and counts their cycles. Throws BusFault outside RAM.
class MemoryPort {
 public:
  explicit MemoryPort(u32 bytes) : shift_(std::countr_zero(bytes)) {}

  void attach(RamPort& ram) {
    ram_ = &ram;
    addresses_ = ram.addresses();
  }
  // Returns the beats and the waits.
  u64 transfer(const Plan& plan, const Fields& fields, u32 base, u32 stride, State& state) const;

 private:
  u64 by_element(const Plan& plan, const Fields& fields, u32 base, u32 stride, State& state) const;
  u64 move(bool stores, u32 address, std::span<u8> data) const;

  int shift_;
  RamPort* ram_ = nullptr;
  AddressRange addresses_;
};

}  // namespace pqvp::vector

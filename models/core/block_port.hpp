#pragma once

#include "models/core/hart/window_table.hpp"

namespace pqvp::core {

// RAM for a coprocessor that works only while the hart waits for it, through the hart's own main
// window. That must cover all of the coprocessor's addresses by its first transfer.
class BlockPort final : public MemoryTarget {
 public:
  explicit BlockPort(WindowTable& windows) : ram_(windows.ram()) {}

  AccessListener on_access;

  std::optional<u32> transfer(Access access, u32 address, std::span<u8> data, u64 cycle) override {
    const auto [wait, failed_at] = transfer_range(access, address, data, cycle);
    return failed_at ? std::nullopt : std::optional(static_cast<u32>(wait));
  }
  RangeOutcome transfer_range(Access access, u32 address, std::span<u8> data, u64 cycle) override {
    if (on_access) on_access(access, address, static_cast<u32>(data.size()));
    return ram_.transfer(access, address, data, cycle, 1);
  }
  bool debug_transfer(Access access, u32 address, std::span<u8> data) override {
    return ram_.target->debug_transfer(access, address, data);
  }
  bool is_clocked() const override { return false; }

 private:
  Window& ram_;
};

}  // namespace pqvp::core

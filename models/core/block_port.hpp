#pragma once

#include "models/core/hart/hart.hpp"

namespace pqvp::core {

// Memory for a coprocessor that works only while the hart waits for it, through the hart's own
// windows. An address in none of its memories is a bus error.
class BlockPort final : public MemoryTarget {
 public:
  explicit BlockPort(Hart& hart) : hart_(hart) {}

  AccessListener on_access;

  std::optional<u32> transfer(Access access, u32 address, std::span<u8> data, u64 cycle) override {
    const auto [wait, failed_at] = transfer_range(access, address, data, cycle);
    return failed_at ? std::nullopt : std::optional(static_cast<u32>(wait));
  }
  RangeOutcome transfer_range(Access access, u32 address, std::span<u8> data, u64 cycle) override {
    if (on_access || hart_.front_end() != nullptr ||
        !ram_.is_in_place(address, static_cast<u32>(data.size()))) [[unlikely]] {
      return transfer_anywhere(access, address, data, cycle);
    }
    return {.wait = ram_.transfer_in_place(access, address, data)};
  }
  bool debug_transfer(Access access, u32 address, std::span<u8> data) override {
    const Window* const window =
        hart_.windows().find_memory(address, static_cast<u32>(data.size()));
    return window != nullptr && window->target->debug_transfer(access, address, data);
  }
  bool is_clocked() const override { return false; }

 private:
  [[gnu::noinline]] RangeOutcome transfer_anywhere(Access access, u32 address, std::span<u8> data,
                                                   u64 cycle) {
    const auto size = static_cast<u32>(data.size());
    Window* const window = hart_.windows().find_memory(address, size);
    if (window == nullptr) {
      // Words in two memories that touch are served one by one.
      if (within_word(address, data).size() == size) return {.failed_at = address};
      return MemoryTarget::transfer_range(access, address, data, cycle);
    }
    if (on_access) on_access(access, address, size);
    RangeOutcome outcome = window->transfer(access, address, data, cycle, 1);
    if (FrontEnd* const front_end = hart_.front_end(); front_end != nullptr && !outcome.failed_at) {
      const Demand demand = front_end->memories().data_demand(
          address, static_cast<u32>(outcome.wait), (address % 4 + size + 3) / 4);
      front_end->memories().add_coprocessor_demand(demand);
      outcome.wait = demand.wait;
    }
    return outcome;
  }

  Hart& hart_;
  Window& ram_ = hart_.windows().ram();
};

}  // namespace pqvp::core

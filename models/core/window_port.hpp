#pragma once

#include "models/common/ram_port.hpp"
#include "models/core/hart/hart_state.hpp"

namespace pqvp::core {

// RAM for a block that works only while the hart waits for it, by the hart's own short cuts.
class WindowPort final : public RamPort {
 public:
  // `ram` must be the hart's window by the time of the first transfer.
  WindowPort(const HartState& state, AddressRange ram) : state_(state), ram_(ram) {}

  AccessListener on_access;

  AddressRange addresses() const override { return ram_; }

  u32 transfer(Access access, u32 address, std::span<u8> data) override {
    const CacheLink& cache = state_.cache;
    if (is_in_place()) return static_cast<u32>(transfer_range(access, address, data));
    if (on_access) on_access(access, address, static_cast<u32>(data.size()));
    cache.observe(address, 1);
    return cache.target->transfer(access, address, data);
  }

  u64 transfer_range(Access access, u32 address, std::span<u8> data) override {
    if (!is_in_place()) return RamPort::transfer_range(access, address, data);
    if (on_access) on_access(access, address, static_cast<u32>(data.size()));
    RamView{ram_.base, {state_.window.at(ram_.base), ram_.size}}.transfer(access, address, data);
    const CacheLink& cache = state_.cache;
    if (cache.filter == nullptr) return 0;

    const u8 needed = access == Access::Read ? TagFilter::kMayRead : TagFilter::kMayWrite;
    const u32 last = (address + static_cast<u32>(data.size()) - 1) >> cache.line_shift;
    u64 wait = 0;
    for (u32 line = address >> cache.line_shift; line <= last; ++line) {
      if (cache.permits[line] >= needed) continue;
      wait += cache.filter->touch(access, line << cache.line_shift);
      cache.observe(line << cache.line_shift, 1);
    }
    return wait;
  }

 private:
  bool is_in_place() const { return state_.cache.leaves_data_in_ram(); }

  const HartState& state_;
  AddressRange ram_;
};

}  // namespace pqvp::core

#pragma once

#include "models/common/window.hpp"
#include "models/compat/released_links.hpp"

namespace pqvp {

// What Window was in release 0.1.0.
class MappedPort {
 public:
  MappedPort() = default;
  explicit MappedPort(MappedTarget& target) : window_(target, {}) {}

  MappedTarget* target() const { return static_cast<MappedTarget*>(window_.target); }
  std::optional<u64> transfer(Access access, u32 address, std::span<u8> data, u64 cycle,
                              u32 word_cycles) {
    const auto [wait, failed_at] = window_.transfer(access, address, data, cycle, word_cycles);
    failed_at_ = failed_at.value_or(failed_at_);
    return failed_at ? std::nullopt : std::optional(wait);
  }
  u32 failed_at() const { return failed_at_; }

 private:
  Window window_;
  u32 failed_at_ = 0;
};

}  // namespace pqvp

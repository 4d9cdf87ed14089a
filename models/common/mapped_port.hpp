#pragma once

#include "models/common/mapped.hpp"

namespace pqvp {

// An initiator's end of a mapped link. It splits accesses into words, and makes one request a
// cycle.
class MappedPort {
 public:
  MappedPort() = default;
  explicit MappedPort(MappedTarget& target) : target_(&target) {}

  MappedTarget* target() const { return target_; }

  // The initiator itself counts `word_cycles` for each word after the first. Returns the rest of
  // the wait, or nothing for a bus error.
  std::optional<u64> transfer(Access access, u32 address, std::span<u8> data, u64 cycle,
                              u32 word_cycles) {
    u64 wait = 0;
    for (; !data.empty(); cycle += word_cycles) {
      const auto size = static_cast<u32>(std::min<std::size_t>(data.size(), 4 - address % 4));
      const u64 request = std::max(cycle + wait, free_from_);
      const std::optional<u32> late = target_->transfer(access, address, data.first(size), request);
      free_from_ = request + late.value_or(0) + 1;
      if (!late) {
        failed_at_ = address;
        return std::nullopt;
      }
      wait = request + *late - cycle;
      address += size;
      data = data.subspan(size);
    }
    return wait;
  }

  // Where the last bus error was.
  u32 failed_at() const { return failed_at_; }

 private:
  MappedTarget* target_ = nullptr;
  u64 free_from_ = 0;
  u32 failed_at_ = 0;
};

}  // namespace pqvp

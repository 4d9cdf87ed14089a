#pragma once

#include <algorithm>
#include <vector>

#include "models/common/types.hpp"

namespace pqvp::core {

struct InstructionCacheConfig {
  u32 size = 0;  // 0 if there is no cache. Both are powers of two.
  u32 line_size = 16;
};

// The tags of a direct-mapped instruction cache. It holds no code, so it only changes timing.
class InstructionCache {
 public:
  explicit InstructionCache(InstructionCacheConfig config = {})
      : line_shift_(std::countr_zero(config.line_size)),
        lines_(config.size / config.line_size, kEmpty) {}

  bool exists() const { return !lines_.empty(); }
  u32 line_words() const { return 1U << (line_shift_ - 2); }
  u32 line_of(u32 address) const { return address >> line_shift_; }
  u32 set_of(u32 line) const { return line & static_cast<u32>(lines_.size() - 1); }
  bool holds(u32 line) const { return lines_[set_of(line)] == line; }
  // Changes whenever the contents do.
  u64 version() const { return version_; }

  void fill(u32 line) {
    lines_[set_of(line)] = line;
    ++version_;
  }
  void invalidate() {
    std::ranges::fill(lines_, kEmpty);
    ++version_;
  }

 private:
  static constexpr u32 kEmpty = ~0U;

  int line_shift_;
  std::vector<u32> lines_;
  u64 version_ = 1;
};

}  // namespace pqvp::core

#pragma once

#include <algorithm>
#include <span>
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
        sets_(config.size / config.line_size),
        quads_((sets_ + 3) / 4, kEmpty) {}

  // The lines of four neighbouring sets, which the host compares or replaces at once.
  using Quad = u32 __attribute__((vector_size(16)));

  bool exists() const { return sets_ != 0; }
  u32 line_words() const { return 1U << (line_shift_ - 2); }
  u32 line_of(u32 address) const { return address >> line_shift_; }
  u32 set_of(u32 line) const { return line & (sets_ - 1); }
  bool holds(u32 line) const { return quads_[set_of(line) / 4][set_of(line) % 4] == line; }
  // Changes whenever the contents do.
  u64 version() const { return version_; }

  void fill(u32 line) {
    quads_[set_of(line) / 4][set_of(line) % 4] = line;
    ++version_;
  }
  void invalidate() {
    std::ranges::fill(quads_, kEmpty);
    ++version_;
  }
  // Whoever changes these calls note_change().
  std::span<Quad> quads() { return quads_; }
  void note_change() { ++version_; }

 private:
  static constexpr Quad kEmpty = {~0U, ~0U, ~0U, ~0U};

  int line_shift_;
  u32 sets_;
  std::vector<Quad> quads_;
  u64 version_ = 1;
};

}  // namespace pqvp::core

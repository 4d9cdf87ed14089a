#pragma once

#include <optional>
#include <vector>

#include "models/cache/command.hpp"
#include "models/common/leaks/shadow_memory.hpp"

namespace pqvp::leaks {

// Recognises `t = x ^ y; t &= mask; x ^= t`, and perhaps `y ^= t`, with which firmware takes some
// bits of x from y. The old bits of x cancel there, which the rule for a single XOR cannot know.
// It assumes that the core leaves the operands alone meanwhile, so secrets must not rely on it.
class MaskedMerge {
 public:
  explicit MaskedMerge(const RamView& shadow) : shadow_(shadow) {}

  // Call it for each command, before the shadow has the result. For an AND, `a` and `b` are the
  // words of the sources. Returns true if it has written the shadow of the result.
  bool follow(const cache::Command& command, std::span<const u8> a, std::span<const u8> b);

 private:
  struct Side {
    u32 address = 0;
    std::vector<u8> merged;  // What its shadow becomes. It is empty once that has happened.
  };

  void prepare(u32 mask, std::span<const u8> mask_words);

  RamView shadow_;
  std::optional<cache::Command> difference_;  // The first XOR.
  bool is_masked_ = false;
  std::array<Side, 2> sides_;
};

}  // namespace pqvp::leaks

#pragma once

#include <optional>
#include <random>

#include "models/common/types.hpp"

namespace pqvp {

// Decides at random, from a seed, whether to delay a handshake by a cycle. Phases of few and of
// many stalls alternate, so that both full speed and long waits occur.
class Stalls {
 public:
  // Without a seed there are no stalls. `stream` gives each port its own sequence.
  Stalls(std::optional<u32> seed, u32 stream) {
    if (seed) generator_.emplace(*seed * 0x9e3779b9U + stream);
  }

  bool operator()() { return generator_ && draw(); }
  // For a port that makes random choices of its own. Empty if there are no stalls.
  std::optional<u32> draw_seed() {
    return generator_ ? std::optional(static_cast<u32>((*generator_)())) : std::nullopt;
  }

 private:
  [[gnu::noinline]] bool draw() {
    const auto random = static_cast<u32>((*generator_)());
    if (bits(random, 31, 25) == 0) eighths_ = bits(random, 24, 23) * 2;
    return random % 8 < eighths_;
  }

  std::optional<std::mt19937> generator_;
  u32 eighths_ = 2;
};

}  // namespace pqvp

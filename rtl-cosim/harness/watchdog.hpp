#pragma once

#include "models/common/types.hpp"

namespace pqvp {

// Tells a hung block from a slow one, for one call on one of its links.
class Watchdog {
 public:
  // The protocols set no time limit, so we choose one that is far above a short instruction's
  // cycles, yet quick to simulate.
  static constexpr u64 kTimeoutCycles = 100'000;

  Watchdog() = default;
  // The block may show no progress for `quiet_cycles`, and may make at most `steps` steps. Further
  // steps are taken for a livelock, and do not reset the watchdog.
  Watchdog(u64 quiet_cycles, u64 steps)
      : limit_(kTimeoutCycles + quiet_cycles), steps_left_(steps) {}

  void saw_progress() {
    if (steps_left_ == 0) return;
    --steps_left_;
    quiet_ = 0;
  }
  // Counts a cycle, and returns whether the limit is reached.
  bool expires() { return ++quiet_ >= limit_; }

 private:
  u64 limit_ = kTimeoutCycles;
  u64 steps_left_ = 0;
  u64 quiet_ = 0;
};

}  // namespace pqvp

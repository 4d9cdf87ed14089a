#pragma once

#include <algorithm>

#include "models/common/types.hpp"

namespace pqvp {

// Tells a hung block from a slow one, for one call on one of its links.
class Watchdog {
 public:
  // The block may show no progress for `timeout` and `more` cycles, and may make at most `steps`
  // steps. Further steps are taken for a livelock, and do not reset the watchdog.
  explicit Watchdog(u64 timeout, u64 more = 0, u64 steps = 0)
      : limit_(timeout + std::min(more, kNever - timeout)), steps_left_(steps) {}

  void saw_progress() {
    if (steps_left_ == 0) return;
    --steps_left_;
    quiet_ = 0;
  }
  // Counts a cycle, and returns whether the limit is reached.
  bool expires() { return ++quiet_ >= limit_; }

 private:
  u64 limit_;
  u64 steps_left_;
  u64 quiet_ = 0;
};

}  // namespace pqvp

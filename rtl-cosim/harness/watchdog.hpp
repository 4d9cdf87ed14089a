#pragma once

#include "models/common/types.hpp"

namespace pqvp {

// Tells a hung block from a slow one, for one call on one of its links.
class Watchdog {
 public:
  // No protocol here sets a time limit. This one is far above a short instruction's, yet passes in
  // a moment.
  static constexpr u64 kPatience = 100'000;

  Watchdog() = default;
  // The work may go unseen for `quiet_cycles`, and shows at most `steps` signs of progress. Any
  // more are a livelock, and do not count.
  Watchdog(u64 quiet_cycles, u64 steps) : limit_(kPatience + quiet_cycles), steps_left_(steps) {}

  void saw_progress() {
    if (steps_left_ == 0) return;
    --steps_left_;
    quiet_ = 0;
  }
  // Counts a cycle.
  bool expires() { return ++quiet_ >= limit_; }

 private:
  u64 limit_ = kPatience;
  u64 steps_left_ = 0;
  u64 quiet_ = 0;
};

}  // namespace pqvp

#pragma once

#include "models/common/types.hpp"

namespace pqvp {

// Own time: the link of a block that works by itself while the core runs.
class Worker {
 public:
  virtual ~Worker() = default;

  // The cycle at which `advance` is next due, or kNever while it is idle.
  virtual u64 next_event() const = 0;
  // Does what falls before `cycle`. It also precedes each access to the block's registers.
  virtual void advance(u64 cycle) = 0;
  // Whether any cycle may now raise its interrupt or reach memory, as that of RTL may. Then
  // `next_event` is always the next cycle, and a core may call `advance` itself to spare the
  // kernel.
  virtual bool needs_every_cycle() const { return false; }
};

// What a core advances by itself, after each instruction.
class CycleFollower {
 public:
  virtual ~CycleFollower() = default;

  virtual bool is_following() const = 0;
  // Runs the cycles before `cycle`. Returns whether the kernel has something new to do.
  virtual bool follow(u64 cycle) = 0;
};

}  // namespace pqvp

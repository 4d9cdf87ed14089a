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
};

}  // namespace pqvp

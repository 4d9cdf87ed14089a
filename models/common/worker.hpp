#pragma once

#include <span>

#include "models/common/data_cache.hpp"

namespace pqvp {

// RAM, as a block's own port sees it: through the cache, if there is one.
class RamPort {
 public:
  virtual ~RamPort() = default;

  virtual AddressRange addresses() const = 0;
  // Within one aligned word of RAM. Returns the cycles until the grant.
  virtual u32 transfer(Access access, u32 address, std::span<u8> data) = 0;
};

// The link of a block that works by itself while the core runs.
class Worker {
 public:
  virtual ~Worker() = default;

  // Called once, before anything else of the block is used.
  virtual void attach(RamPort& ram) = 0;
  // The cycle at which `advance` is next due, or kNever while it is idle.
  virtual u64 next_event() const = 0;
  // Does what falls before `cycle`. It also precedes each access to the block's registers.
  virtual void advance(u64 cycle) = 0;
};

}  // namespace pqvp

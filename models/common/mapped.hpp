#pragma once

#include <functional>
#include <optional>
#include <span>

#include "models/common/data_cache.hpp"

namespace pqvp {

// What a mapped memory offers if aligned loads and stores need not wait while it is idle: the core
// may then do those in place, and only count them.
struct Scratchpad {
  RamView memory;
  u64 idle_from = 0;  // The first such cycle.
  u64 loads = 0;
  u64 stores = 0;
};

// The memory link of a block with addresses of its own: OBI, as blocking calls. Addresses are the
// platform's.
class MappedTarget {
 public:
  virtual ~MappedTarget() = default;

  // A load or store within one aligned word, first requested in `cycle`, which is later than the
  // last grant. Returns the cycles until its grant, or nothing for a bus error, which has no wait.
  virtual std::optional<u32> transfer(Access access, u32 address, std::span<u8> data,
                                      u64 cycle) = 0;
  // Any range as firmware would see it, without time or counting. False if it is not all there.
  virtual bool debug_transfer(Access access, u32 address, std::span<u8> data) = 0;

  // A target that has one never throws from `transfer`.
  virtual Scratchpad* scratchpad() { return nullptr; }

  // If set, gets all that the block writes by itself, in order. The RTL's come later than the
  // model's, but at the latest in Block::finish.
  std::function<void(u32 address, std::span<const u8> bytes)> on_result;
};

}  // namespace pqvp

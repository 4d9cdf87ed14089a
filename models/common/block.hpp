#pragma once

#include <functional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "models/common/block_type.hpp"
#include "models/common/counters.hpp"
#include "models/common/memory.hpp"
#include "models/common/offload.hpp"
#include "models/common/state.hpp"
#include "models/common/worker.hpp"
#include "models/compat/released_block.hpp"

namespace pqvp {

// What all implementations of a block share, for one set of settings. The model states it.
struct BlockShape {
  StateLayout state;
  AddressRange addresses;  // Those of its memory target.
  bool is_cache = false;   // Then its memory target has the addresses of the memory behind it.
};

// How a block's state can be reached. RTL that lists no STATE may still show it through its ports,
// which is slow.
enum class StateAccess : u8 { None, ThroughPorts, Direct };

// The bytes that an instruction reads and writes in memory that its block holds, where no port
// shows them.
struct Extent {
  Access access;
  AddressRange range;
};
using Footprint = std::vector<Extent>;

// A block's model, its RTL, or both in lockstep. The platform cannot tell which.
class Block : public compat::ReleasedBlock {
 public:
  Block() = default;
  explicit Block(BlockShape own_shape) : shape(std::move(own_shape)) {}

  // Its ends of the links. Each is null if the block lacks it.
  virtual OffloadTarget* offload_target() { return nullptr; }
  virtual MemoryTarget* memory_target() { return nullptr; }
  // Gives its own memory port, if it has one, what to reach. Called once, before anything runs.
  virtual void connect_memory(MemoryTarget& /*memory*/, AddressRange /*addresses*/) {}
  // Its own time, if it works while the core runs.
  virtual Worker* worker() { return nullptr; }

  // None of the rest takes simulated time.
  virtual bool interrupt() const { return false; }
  virtual bool busy() const { return false; }
  // Whether it is RTL that is always busy, because it has no port to say otherwise.
  virtual bool runs_freely() const { return false; }

  // The architectural state, laid out as `shape.state` says. These work only while the block is not
  // busy, and a run that is to go on from the state needs finish() first.
  virtual std::vector<u32> save_state() const = 0;
  virtual void load_state(std::span<const u32> state) = 0;
  // With None, the saved state is empty.
  virtual StateAccess state_access() const { return StateAccess::Direct; }
  NamedState named_state() const { return {&shape.state, save_state()}; }

  // For watchpoints: what this instruction would touch if it came now. That is nothing if the block
  // would refuse it. A store that acts as an instruction touches only the block's own addresses.
  virtual Footprint footprint_of_offload(const OffloadRequest& /*request*/) { return {}; }
  virtual Footprint footprint_of_store(u32 /*address*/, u32 /*word*/) { return {}; }
  // For a block whose debug reads change its timing: a read in `cycle` that does not, if it can.
  virtual bool peek_memory(u32 /*address*/, std::span<u8> /*data*/, u64 /*cycle*/) { return false; }

  // Totals since reset, with the same names for every implementation. Only a user's model may have
  // more than its RTL.
  virtual Counters counters() const = 0;
  // The same, for each begin and end of a region. A block overrides it only to be quicker.
  virtual void list_counters(CounterList& list) const { list.add(counters()); }
  // How many transactions lockstep has compared.
  virtual u64 compared() const { return 0; }
  // Completes what is in flight and leaves all data in memory. It is the last chance to throw a
  // Mismatch.
  virtual void finish() {}
  // Abandons any job, as a reset does. It follows finish() unless the block is busy, and the caller
  // then loads the state that the block had at first. The counters run on.
  virtual void reset() {}

  // Why it rejected the last instruction or access that it did reject, if it can tell.
  virtual std::string rejection_reason() const { return ""; }
  void warn(const std::string& message) const {
    if (on_warning) on_warning(message);
  }

  BlockShape shape;
  std::function<void(const std::string&)> on_warning;
};

}  // namespace pqvp

#pragma once

#include <functional>
#include <vector>

#include "models/common/block.hpp"
#include "models/core/memories/instruction_cache.hpp"

namespace pqvp::core {

// Who asks a memory for its port.
enum class Requester : u8 { Fetch, Data, Coprocessor, Dma };

struct MemoryTiming {
  AddressRange addresses;
  u32 wait_states = 0;
  bool has_one_port = false;
  // Only the misses of a data cache reach it, and their waits already include the wait states.
  bool is_behind_cache = false;

  bool costs_time() const { return wait_states != 0 || has_one_port; }
};

// What one request asks of a memory.
struct Demand {
  u32 memory = 0;
  u32 port_cycles = 0;  // How long it keeps the port from others.
  u32 wait = 0;         // From its start to its grant.

  bool operator==(const Demand&) const = default;
};

// When the platform's memories serve whom; docs/reference/memory-timing.md has the rules. It moves
// no data. Cycles are signed, since the first fetch comes before the first instruction's cycle 0.
class MemorySystem {
 public:
  static constexpr i64 kLongAgo = -(i64{1} << 62);

  struct Port {
    i64 free_from = kLongAgo;
    // The last run of DMA transfers without a gap, and the last of the others to have had the port.
    i64 dma_from = kLongAgo;
    i64 dma_until = kLongAgo;
    Requester holder = Requester::Fetch;

    bool operator==(const Port&) const = default;
  };
  // A look into the instruction cache, and whether the line was then read into it.
  struct LookUp {
    u32 line = 0;
    bool hits = false;
    bool fills = false;
  };

  MemorySystem(std::vector<MemoryTiming> memories, InstructionCacheConfig cache);

  bool costs_time() const { return std::ranges::any_of(memories_, &MemoryTiming::costs_time); }
  // The most cycles from the start of a fetch, or of a word of data, to its response.
  u32 slowest_fetch() const { return slowest_fetch_; }
  u32 slowest_word() const { return slowest_word_; }

  Demand fetch_demand(u32 address);
  // For `words` that follow each other. `own_wait` is what the memory link has charged for them.
  Demand data_demand(u32 address, u32 own_wait, u32 words = 1) const;

  // The first cycle from `cycle` on in which the request can start, or any from `limit` on.
  i64 start_of(const Demand& demand, i64 cycle, i64 limit = -kLongAgo);
  // Starts it then, and returns the cycles from `cycle` to its grant.
  u64 serve(Requester requester, const Demand& demand, i64 cycle);
  u64 serve_fetch(u32 address, const Demand& demand, i64 cycle);
  // For a requester that asks anew in each cycle: whether it cannot start yet, which is counted.
  bool turns_away(Requester requester, const Demand& demand, i64 cycle);
  bool is_held_by_dma(i64 cycle) const;

  // A coprocessor's transfers have no cycle of their own. They add up here, and its instruction
  // then takes the port for all of them at once.
  void add_coprocessor_demand(const Demand& demand);
  Demand take_coprocessor_demand();

  // Who waited for whom at its port.
  void list_counters(CounterList& list, u32 memory) const;
  void list_cache_counters(CounterList& list) const;
  u64 cache_misses() const;
  u64 cycles_lost_to_dma() const;

  InstructionCache& cache() { return cache_; }
  // For the engines, which remember what a stretch of code did to these and then repeat it.
  std::vector<Port>& ports() { return ports_; }
  std::vector<u64>& counts() { return counts_; }
  std::vector<LookUp>* look_ups = nullptr;

  // If set, it is called before the core takes a port in a cycle, so that DMA that is due by then
  // comes first.
  std::function<void(u64 cycle)> catch_up;

 private:
  u32 index_of(u32 address) const;
  bool is_shared(const Demand& demand) const {
    return demand.port_cycles != 0 && memories_[demand.memory].has_one_port;
  }
  bool is_cached(u32 memory) const { return cache_.exists() && memories_[memory].wait_states != 0; }
  i64 free_from(u32 memory, i64 cycle) const;
  void count_wait(u32 memory, Requester requester, i64 from, i64 until);

  std::vector<MemoryTiming> memories_;  // The last one stands for all other addresses.
  InstructionCache cache_;
  std::vector<Port> ports_;
  std::vector<u64> counts_;
  Demand coprocessor_demand_;
  u32 slowest_fetch_ = 1;
  u32 slowest_word_ = 1;
};

}  // namespace pqvp::core

#pragma once

#include <deque>

#include "models/core/core.hpp"
#include "models/devices/ram.hpp"
#include "models/tlm/bus.hpp"
#include "vp/config/memory_map.hpp"

namespace pqvp {

// The timing of the platform's memories, in the order of memories_of().
std::vector<core::MemoryTiming> memory_timing(const PlatformConfig& config);
core::InstructionCacheConfig instruction_cache_of(const PlatformConfig& config);
// A block's settings. A cache's refills and write-backs also pay the wait states of its memory.
Settings settings_with_wait_states(const PlatformConfig& config, const Section& block);

// What has counters in the stats: the instruction cache, and each memory with one port.
struct CountedMemory {
  std::string name;
  std::optional<u32> index;  // In memory_timing(); none for the instruction cache.
};
std::vector<CountedMemory> counted_memories(const PlatformConfig& config);

// The platform's memories, on its bus and in its core's windows.
class Memories {
 public:
  // A cache takes the main memory's place in both, so then that is left for the caller to bind.
  Memories(const PlatformConfig& config, Bus& bus, core::Core& core);

  // Call this after attaching any cache.
  void attach_to_core();

  Ram& main() { return memories_.front().ram; }
  // The smallest range that holds them all.
  AddressRange span() const;
  // What a block's DMA should call in place of `link`: it reaches only the memories, and waits for
  // them.
  MemoryTarget& dma_port(MemoryTarget& link);

 private:
  struct Memory {
    explicit Memory(const MemoryConfig& config);

    AddressRange range;
    Ram ram;
    PlainMemory link;
  };
  class DmaPort final : public MemoryTarget {
   public:
    DmaPort(Memories& memories, MemoryTarget& link) : memories_(memories), link_(link) {}

    std::optional<u32> transfer(Access access, u32 address, std::span<u8> data, u64 cycle) override;
    bool debug_transfer(Access access, u32 address, std::span<u8> data) override {
      return link_.debug_transfer(access, address, data);
    }
    bool is_clocked() const override { return link_.is_clocked(); }

   private:
    Memories& memories_;
    MemoryTarget& link_;
  };

  core::Core& core_;
  bool has_cache_;
  std::deque<Memory> memories_;
  std::deque<DmaPort> dma_ports_;
};

}  // namespace pqvp

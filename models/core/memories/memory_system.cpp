#include "models/core/memories/memory_system.hpp"

#include <utility>

namespace pqvp::core {
namespace {

// The counts are the cache's, and then a row for each memory: the cycles for which each requester
// waited for each other.
enum CacheCount : u8 { kHits, kMisses, kCacheCounts };
constexpr std::size_t kRequesters = 4;

constexpr std::size_t wait_count(std::size_t memory, Requester waiter, Requester holder) {
  return kCacheCounts + (memory * kRequesters + static_cast<u8>(waiter)) * kRequesters +
         static_cast<u8>(holder);
}

struct WaitName {
  std::string_view name;
  Requester waiter;
  Requester holder;
};

// The core waits for its coprocessors, so their transfers never meet its data.
constexpr WaitName kWaitNames[] = {
    {"fetch_waited_for_data", Requester::Fetch, Requester::Data},
    {"fetch_waited_for_coprocessor", Requester::Fetch, Requester::Coprocessor},
    {"fetch_waited_for_dma", Requester::Fetch, Requester::Dma},
    {"data_waited_for_fetch", Requester::Data, Requester::Fetch},
    {"data_waited_for_dma", Requester::Data, Requester::Dma},
    {"coprocessor_waited_for_fetch", Requester::Coprocessor, Requester::Fetch},
    {"coprocessor_waited_for_dma", Requester::Coprocessor, Requester::Dma},
    {"dma_waited_for_fetch", Requester::Dma, Requester::Fetch},
    {"dma_waited_for_data", Requester::Dma, Requester::Data},
    {"dma_waited_for_coprocessor", Requester::Dma, Requester::Coprocessor},
    {"dma_waited_for_dma", Requester::Dma, Requester::Dma},
};

}  // namespace

MemorySystem::MemorySystem(std::vector<MemoryTiming> memories, InstructionCacheConfig cache)
    : memories_(std::move(memories)),
      cache_(cache),
      ports_(memories_.size()),
      counts_(wait_count(memories_.size(), {}, {})) {
  for (u32 memory = 0; memory < memories_.size(); ++memory) {
    const u32 word = memories_[memory].wait_states + 1;
    slowest_word_ = std::max(slowest_word_, word);
    slowest_fetch_ = std::max(slowest_fetch_, word * (is_cached(memory) ? cache_.line_words() : 1));
  }
  memories_.emplace_back();
}

u32 MemorySystem::index_of(u32 address) const {
  u32 memory = 0;
  while (memory < ports_.size() && !memories_[memory].addresses.contains(address, 1)) ++memory;
  return memory;
}

Demand MemorySystem::fetch_demand(u32 address) {
  const u32 memory = index_of(address);
  u32 cycles = memories_[memory].wait_states + 1;
  if (is_cached(memory)) {
    const u32 line = cache_.line_of(address);
    const bool hits = cache_.holds(line);
    if (look_ups != nullptr) look_ups->push_back({line, hits});
    if (hits) return {memory};
    cycles *= cache_.line_words();
  }
  return {memory, cycles, cycles - 1};
}

Demand MemorySystem::data_demand(u32 address, u32 own_wait, u32 words) const {
  const u32 memory = index_of(address);
  const MemoryTiming& timing = memories_[memory];
  if (timing.is_behind_cache) return {memory, own_wait, own_wait};
  const u32 wait = own_wait + words * timing.wait_states;
  return {memory, wait + words, wait};
}

// The model works out a fetch only after the fact. One from before a run of DMA did not meet it.
i64 MemorySystem::free_from(u32 memory, i64 cycle) const {
  const Port& port = ports_[memory];
  const bool precedes_dma = cycle < port.dma_from && port.free_from == port.dma_until;
  return precedes_dma ? cycle : std::max(cycle, port.free_from);
}

i64 MemorySystem::start_of(const Demand& demand, i64 cycle, i64 limit) {
  if (!is_shared(demand)) return cycle;
  i64 start = free_from(demand.memory, cycle);
  while (catch_up && start > 0 && start < limit) {
    catch_up(start);
    const i64 asked = std::exchange(start, free_from(demand.memory, start));
    if (start == asked) break;
  }
  return start;
}

void MemorySystem::count_wait(u32 memory, Requester requester, i64 from, i64 until) {
  const Port& port = ports_[memory];
  const i64 for_dma =
      std::clamp(port.dma_until, from, until) - std::clamp(port.dma_from, from, until);
  counts_[wait_count(memory, requester, Requester::Dma)] += for_dma;
  counts_[wait_count(memory, requester, port.holder)] += until - from - for_dma;
}

u64 MemorySystem::serve(Requester requester, const Demand& demand, i64 cycle) {
  if (!is_shared(demand)) return demand.wait;
  Port& port = ports_[demand.memory];
  const bool is_dma = requester == Requester::Dma;
  const i64 start = is_dma ? std::max(cycle, port.free_from) : start_of(demand, cycle);
  count_wait(demand.memory, requester, cycle, start);
  port.free_from = std::max(port.free_from, start + demand.port_cycles);
  if (is_dma) {
    if (start != port.dma_until) port.dma_from = start;
    port.dma_until = port.free_from;
  } else {
    port.holder = requester;
  }
  return start - cycle + demand.wait;
}

u64 MemorySystem::serve_fetch(u32 address, const Demand& demand, i64 cycle) {
  if (is_cached(demand.memory)) {
    const bool misses = demand.port_cycles != 0;
    ++counts_[misses ? kMisses : kHits];
    if (misses) cache_.fill(cache_.line_of(address));
    if (misses && look_ups != nullptr) look_ups->back().fills = true;
  }
  return serve(Requester::Fetch, demand, cycle);
}

bool MemorySystem::turns_away(Requester requester, const Demand& demand, i64 cycle) {
  if (start_of(demand, cycle, cycle) == cycle) return false;
  count_wait(demand.memory, requester, cycle, cycle + 1);
  return true;
}

bool MemorySystem::is_held_by_dma(i64 cycle) const {
  return std::ranges::any_of(ports_, [cycle](const Port& port) { return port.dma_until > cycle; });
}

void MemorySystem::add_coprocessor_demand(const Demand& demand) {
  if (!is_shared(demand)) return;
  coprocessor_demand_.memory = demand.memory;
  coprocessor_demand_.port_cycles += demand.port_cycles;
}

Demand MemorySystem::take_coprocessor_demand() { return std::exchange(coprocessor_demand_, {}); }

void MemorySystem::list_counters(CounterList& list, u32 memory) const {
  for (const auto& [name, waiter, holder] : kWaitNames) {
    list.add(name, counts_[wait_count(memory, waiter, holder)]);
  }
}

void MemorySystem::list_cache_counters(CounterList& list) const {
  list.add("hits", counts_[kHits]);
  list.add("misses", counts_[kMisses]);
}

u64 MemorySystem::cache_misses() const { return counts_[kMisses]; }

u64 MemorySystem::cycles_lost_to_dma() const {
  u64 cycles = 0;
  for (std::size_t memory = 0; memory < ports_.size(); ++memory) {
    for (const Requester waiter : {Requester::Fetch, Requester::Data, Requester::Coprocessor}) {
      cycles += counts_[wait_count(memory, waiter, Requester::Dma)];
    }
  }
  return cycles;
}

}  // namespace pqvp::core

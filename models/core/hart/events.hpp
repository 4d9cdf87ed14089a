#pragma once

#include <array>

#include "models/common/types.hpp"

namespace pqvp::core {

// What the core counts. The translator adds them eight at a time, so the common ones come first.
enum Event : u8 {
  kRetired,
  kLoadUseHazards,
  kLoads,
  kStores,
  kJumps,
  kBranches,
  kTakenBranches,
  kHazardCycles,  // All that the pipeline loses to hazards and to changes of flow.
  kCompressed,
  kJalrHazards,
  kFetchWaitCycles,
  kEventCount,
};

// Counts over a short stretch of a run. They wrap, so adding a negative difference works.
struct alignas(16) EventCounts {
  std::array<u16, 16> lanes{};

  u16& operator[](Event event) { return lanes[event]; }
  EventCounts& operator+=(const EventCounts& other) {
    for (std::size_t i = 0; i < lanes.size(); ++i) lanes[i] += other.lanes[i];
    return *this;
  }
  EventCounts operator-(const EventCounts& other) const {
    EventCounts difference = *this;
    for (std::size_t i = 0; i < lanes.size(); ++i) difference.lanes[i] -= other.lanes[i];
    return difference;
  }
  bool operator==(const EventCounts&) const = default;
};

// The cost of a run of instructions, as far as it does not depend on their operands.
struct Tally {
  EventCounts events;
  u32 cycles = 0;

  bool operator==(const Tally&) const = default;
};

// Everything counted since reset.
struct Totals {
  u64 cycles = 0;
  u64 sleep_cycles = 0;
  u64 wait_cycles = 0;  // For memory, and for offloaded instructions past their first cycle.
  std::array<u64, kEventCount> events{};

  void add(const EventCounts& counts, u64 times = 1) {
#pragma GCC unroll 16
    for (std::size_t i = 0; i < events.size(); ++i) events[i] += counts.lanes[i] * times;
  }
  // Cycles in which the core was awake and retired nothing.
  u64 stall_cycles() const { return cycles - sleep_cycles - events[kRetired]; }

  bool operator==(const Totals&) const = default;
};

}  // namespace pqvp::core

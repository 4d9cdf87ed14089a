#pragma once

#include <exception>

#include "models/common/offload.hpp"
#include "models/core/hart/csr_file.hpp"
#include "models/core/hart/hart_state.hpp"
#include "models/core/hart/window_table.hpp"
#include "models/core/memories/front_end.hpp"

namespace pqvp::core {

class ExecutionCounts;
class Hart;
class Profiler;
class Retimer;
class Shadow;
struct Step;
struct Superblock;

// Addresses that a tool or the host watches. The engines leave accesses to them to the slow path.
struct Guards {
  bool cover(Access access, u32 address, u32 size) const {
    if (access == Access::Read) return loads.overlaps(address, size);
    return stores.overlaps(address, size) || task_pointer.overlaps(address, size);
  }

  AddressRange loads;  // These two are word-aligned.
  AddressRange stores;
  AddressRange watched;  // The part of `stores` reported to the host services.
  // Stores to it are guarded too. One range with `stores` could take in all the stacks between.
  AddressRange task_pointer;
  bool cover_blocks = false;  // Whether to guard what coprocessors read and write too.
};

// An engine's working values. They mean nothing between its runs.
struct EngineScratch {
  // An engine runs in slices, and adds each slice's cycles and events to the totals.
  i64 budget = 0;  // Cycles left in the slice.
  i64 floor = 0;   // The deadline is met where stalls take the budget below this.
  EventCounts slice_events;
  u64 slice_end = 0;  // The cycle at which the budget is zero.

  // A retimer's state, and what has happened since its last look that changes the timing.
  u64 timing_state = 0;
  u64 outcomes = 0;
  u8 second_tries = 0;

  std::uintptr_t origin = 0;  // For the translator's register of that name.
  const void* jump_cache = nullptr;
  Superblock* interpreted = nullptr;
  Superblock* has_new_habit = nullptr;  // A translated superblock that should be translated again.

  // A callout's extra arguments.
  Step* step = nullptr;
  u32 third_operand = 0;
};

// The response to a call that an engine has already made. The slow path uses it to finish the
// instruction, and must not repeat the call.
struct PendingAnswer {
  enum class Kind : u8 { None, BusError, Offload };

  Kind kind = Kind::None;
  OffloadResponse response;
  std::exception_ptr error;  // Set if the call threw.
};

// All the state that the engines use. It is one struct so that one host register can address it.
struct Context {
  bool counts_exits() const { return profiler != nullptr || executions != nullptr; }

  HartState hart;
  EngineScratch engine;
  WindowTable windows;
  Guards guards;
  PendingAnswer pending;
  const VectorStatus* vector_status = nullptr;
  Profiler* profiler = nullptr;
  Shadow* shadow = nullptr;
  Pmp* pmp = nullptr;  // Null if the core has none.
  CsrFile* csrs = nullptr;
  Hart* owner = nullptr;
  // Both are null unless a memory is slow or shared.
  FrontEnd* front_end = nullptr;
  Retimer* retimer = nullptr;
  ExecutionCounts* executions = nullptr;  // It must also be one of the hart's observers.
};

}  // namespace pqvp::core

#pragma once

#include <exception>

#include "models/common/offload.hpp"
#include "models/core/hart/csr_file.hpp"
#include "models/core/hart/hart_state.hpp"
#include "models/core/hart/window_table.hpp"

namespace pqvp::core {

class Profiler;
struct OffloadSite;
struct Superblock;

// Accesses that someone wants to see, which the engines therefore leave to the slow path.
struct Guards {
  const AddressRange& of(Access access) const { return access == Access::Read ? loads : stores; }

  AddressRange loads;  // These two are word-aligned.
  AddressRange stores;
  AddressRange watched;       // The part of `stores` that the host services hear of.
  bool cover_blocks = false;  // Whether to guard what coprocessors read and write too.
};

// An engine's working values. They mean nothing between its runs.
struct EngineScratch {
  // It runs in slices, and adds these to the totals after each.
  i64 budget = 0;     // Cycles left in the slice.
  i64 overdraft = 0;  // How far stalls may take the budget below zero before the deadline is met.
  EventCounts slice_events;
  u64 slice_end = 0;  // The cycle at which the budget is zero.

  std::uintptr_t origin = 0;  // That of the main window.
  const void* jump_cache = nullptr;
  const Superblock* interpreted = nullptr;

  // The further arguments and the result of a callout.
  i64 budget_at_request = 0;
  const OffloadSite* site = nullptr;
  u32 third_operand = 0;
  u32 result = 0;
};

// An engine has called a target, and left the answer to the slow path, which must not call again.
struct PendingAnswer {
  enum class Kind : u8 { None, BusError, Offload };

  Kind kind = Kind::None;
  OffloadResponse response;
  std::exception_ptr error;  // In place of the response.
};

// All that the engines work on, in one piece, since translated code reaches it from one register.
struct Context {
  HartState hart;
  EngineScratch engine;
  WindowTable windows;
  Guards guards;
  PendingAnswer pending;
  const VectorStatus* vector_status = nullptr;
  Profiler* profiler = nullptr;
};

}  // namespace pqvp::core

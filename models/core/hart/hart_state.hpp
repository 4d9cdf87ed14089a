#pragma once

#include <array>
#include <cstdint>
#include <exception>

#include "models/common/data_cache.hpp"
#include "models/common/mapped_port.hpp"
#include "models/common/offload.hpp"
#include "models/core/hart/csr_file.hpp"
#include "models/core/hart/timing.hpp"
#include "models/core/hart/trail.hpp"

namespace pqvp::core {

class Profiler;
struct Superblock;

// RAM that the hart reads and writes in place. Its ends are word-aligned, and so far from the ends
// of the address space that no base register plus offset reaches it by wrapping round.
struct Window {
  u32 base = 0;
  u32 size = 0;
  std::uintptr_t origin = 0;  // Where guest address 0 would be on the host.

  bool contains(u32 address, u32 bytes) const {
    return AddressRange{base, size}.contains(address, bytes);
  }
  u8* at(u32 address) const {
    return reinterpret_cast<u8*>(origin + address);  // NOLINT(performance-no-int-to-ptr)
  }
};

class AccessObserver {
 public:
  virtual ~AccessObserver() = default;
  // A load or store in the window. Those for which the cache has given a permit may not come here.
  virtual void accessed(u32 address) = 0;
};

// The cache in front of the window, if there is one.
struct CacheLink {
  DataCache* target = nullptr;
  TagFilter* filter = nullptr;  // Without one, every access takes the precise path.
  const u8* permits = nullptr;
  u32 line_shift = 0;
  AccessObserver* observer = nullptr;

  bool leaves_data_in_ram() const { return target == nullptr || filter != nullptr; }
  void observe(u32 address, u32 size) const {
    if (observer == nullptr) return;
    observer->accessed(address);
    if (crosses_word(address, size)) observer->accessed(address + size - 1);
  }
};

// A block that the hart reaches without the kernel, because it has no events: the C-SRAM.
struct MappedLink {
  AddressRange addresses;
  MappedPort port;
  Scratchpad* scratchpad = nullptr;  // Without one, every access takes the precise path.
  std::uintptr_t origin = 0;         // Of the scratchpad, as for the window.
  // An engine has met a bus error, which the precise path is to raise without asking again.
  bool has_failed = false;

  void connect(MappedTarget& block, AddressRange range) {
    *this = {range, MappedPort(block), block.scratchpad()};
    if (scratchpad == nullptr) return;
    origin =
        reinterpret_cast<std::uintptr_t>(scratchpad->memory.bytes.data()) - scratchpad->memory.base;
  }
};

struct VectorLink {
  OffloadTarget* target = nullptr;
  const VectorStatus* status = nullptr;
  bool transfers_are_guarded = false;
  u32 instruction = 0;  // From an engine to offload_to_vector().
  // An engine's offer was rejected or threw, which the precise path is to act on.
  bool has_failed = false;
  std::exception_ptr error;
};

// Writes to x0 go here, so that they need no test.
inline constexpr u8 kDiscardRegister = 32;

// What both engines work on. Translated code addresses it by offset.
struct HartState {
  const AddressRange& guarded(Access access) const {
    return access == Access::Read ? guarded_loads : guarded_stores;
  }

  std::array<u32, 33> x{};
  u32 pc = 0;
  Pipeline pipeline;
  Timing timing;

  Window window;
  CacheLink cache;
  AddressRange watched;  // The host services hear of stores that touch it.
  // Loads and stores that touch these take the precise path. Word-aligned.
  AddressRange guarded_loads;
  AddressRange guarded_stores;

  // An engine runs in slices, and adds these to the totals after each.
  i64 budget = 0;     // Cycles left in the slice.
  i64 overdraft = 0;  // How far stalls may take the budget below zero before the deadline is met.
  EventCounts slice_events;
  const void* jump_cache = nullptr;
  u64 slice_end = 0;  // The cycle at which the budget is zero.
  // What an engine and the functions of engine_access.hpp tell each other.
  i64 budget_at_request = 0;
  u32 loaded = 0;
  const Superblock* interpreted = nullptr;
  MappedLink mapped;
  VectorLink vector;
  Profiler* profiler = nullptr;

  Totals totals;
  Trail trail;
};

}  // namespace pqvp::core

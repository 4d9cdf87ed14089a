#pragma once

#include <map>
#include <unordered_map>
#include <unordered_set>

#include "models/core/hart/observer.hpp"
#include "vp/tools/leaks/plane.hpp"
#include "vp/tools/tool.hpp"

namespace pqvp::leaks {

// Makes memory uninitialised, for --check-uninitialised: RAM at the start, new stack frames, what
// an allocator returns, and what the firmware marks.
class FreshMemory final : public core::Observer {
 public:
  FreshMemory(const ToolContext& context, Plane& plane, CallStack& calls);

  bool needs_slow_path(const core::Instruction& in, u32 pc) const;
  // The instruction at `pc` moves sp down, along the stack in use.
  void add_frame(u32 pc, u32 sp, u32 old_sp);
  // GCC may store into a large frame before it has moved sp all the way. Such bytes are not fresh.
  void note_early_store(AddressRange bytes, u32 sp);
  // Those made with an sp in this range were for no frame, since their function calls or returns.
  void forget_early_stores(u32 lowest_sp, u32 highest_sp) {
    if (early_stores_.empty()) return;
    std::erase_if(early_stores_, [=](const EarlyStore& store) {
      return lowest_sp <= store.sp && store.sp <= highest_sp;
    });
  }

  bool before(const core::Instruction& in) override;
  void retired(const core::Instruction& in, u32 pc) override;

  // How a function of a heap takes its arguments.
  enum class Allocator : u8 { Malloc, Calloc, Realloc, Memalign, Free };
  // Why a function may look at memory that nothing has written.
  enum class Excuse : u8 { ReadsPastString, MeasuresStack };

 private:
  struct Request {
    u32 size = 0;
    u32 kept = 0;               // How many of the first bytes stay as the allocator leaves them.
    Origin origin = kNoOrigin;  // None if the allocator clears them.
  };

  struct EarlyStore {
    AddressRange bytes;
    u32 sp = 0;
  };

  void mark_ram(const ToolContext& context);
  void find_functions(const ElfImage& elf);
  void mark(u32 address, u32 size, Origin origin) const;
  void enter(Allocator allocator);
  void leave_allocator();
  std::optional<Excuse> excuse_for(const core::Instruction& in, u32 pc) const;

  core::Core& core_;
  const core::HartState& state_;
  Console& console_;
  Plane& plane_;
  CallStack& calls_;
  std::unordered_map<u32, Origin> frames_;  // By the instruction that makes them.
  std::vector<EarlyStore> early_stores_;    // From the lowest address up.
  RangeMap<Excuse> excuses_;
  std::unordered_map<u32, Allocator> allocators_;
  std::unordered_set<u32> return_addresses_;
  std::map<std::pair<u32, u32>, Request> requests_;  // By their return address and sp.
  std::unordered_map<u32, u32> sizes_;               // Of the blocks that are in use.
};

}  // namespace pqvp::leaks

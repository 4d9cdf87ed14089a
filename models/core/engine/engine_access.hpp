#pragma once

#include <cstring>

#include "models/core/hart/hart_state.hpp"

// What an engine calls on, so as not to leave its superblock: loads and stores that its inline test
// has turned down, and vector instructions.
namespace pqvp::core {

inline constexpr u32 kNeedsPrecisePath = ~0U;

template <Access Kind, u32 Size>
u32 access_window(u32 address, u32& value, HartState& state) {
  if (state.guarded(Kind).overlaps(address, Size)) return kNeedsPrecisePath;
  u32 wait = 0;
  if (TagFilter* filter = state.cache.filter) {
    wait = filter->touch(Kind, address);
    if (crosses_word(address, Size)) wait += filter->touch(Kind, address + Size - 1);
    state.totals.wait_cycles += wait;
    state.cache.observe(address, Size);
  }
  if (Kind == Access::Read) {
    std::memcpy(&value, state.window.at(address), Size);
  } else {
    std::memcpy(state.window.at(address), &value, Size);
  }
  return wait + state.timing.misalignment_stall(address, Size);
}

template <Access Kind, u32 Size>
u32 access_mapped_block(u32 address, u32& value, HartState& state) {
  MappedLink& link = state.mapped;
  if (link.scratchpad == nullptr || !link.addresses.contains(address, Size) ||
      address % Size != 0 || state.guarded(Kind).overlaps(address, Size)) {
    return kNeedsPrecisePath;
  }
  const std::optional<u32> wait =
      link.port.target()->transfer(Kind, address, {reinterpret_cast<u8*>(&value), Size},
                                   state.slice_end - state.budget_at_request);
  link.has_failed = !wait;
  state.totals.wait_cycles += wait.value_or(0);
  return wait.value_or(kNeedsPrecisePath);
}

// Does the load or store of row `Index`, for which `state.budget_at_request` must be set. Returns
// its stall or kNeedsPrecisePath, and leaves the result of a load in `state.loaded`.
template <std::size_t Index>
u32 access_unusually(u32 address, u32 stored, HartState& state) {
  constexpr const Row& row = kRows[Index];
  constexpr Access kKind = row.kind == Kind::Store ? Access::Write : Access::Read;
  constexpr u32 kSize = access_size(row);
  u32 value = kKind == Access::Write ? stored : 0;
  const u32 stall = state.window.contains(address, kSize)
                        ? access_window<kKind, kSize>(address, value, state)
                        : access_mapped_block<kKind, kSize>(address, value, state);
  if constexpr (kKind == Access::Read) state.loaded = row.compute(value, 0);
  return stall;
}

// The same for `state.vector.instruction`.
inline u32 offload_to_vector(u32 rs1, u32 rs2, HartState& state) {
  VectorLink& link = state.vector;
  if (*link.status != VectorStatus::Dirty) return kNeedsPrecisePath;
  try {
    const OffloadResponse response = link.target->offload({link.instruction, {rs1, rs2}});
    if (response.accepted) {
      state.loaded = response.result;
      state.totals.wait_cycles += response.cycles - 1;
      return static_cast<u32>(response.cycles - 1);
    }
  } catch (...) {
    link.error = std::current_exception();  // Nothing can be thrown through translated code.
  }
  link.has_failed = true;
  return kNeedsPrecisePath;
}

}  // namespace pqvp::core

#pragma once

#include <new>

#include "models/core/engine/retimer.hpp"

// Helpers that an engine calls without leaving its superblock, for coprocessor instructions and for
// loads and stores that miss the inline fast path. Each returns its stall cycles, or
// kNeedsSlowPath, and leaves the value for rd in `engine.result`.
namespace pqvp::core {

inline constexpr u32 kNeedsSlowPath = ~0U;

template <bool IsSigned>
u32 call_divider(u32 /*dividend*/, u32 divisor, Context& context) {
  const u32 stall = context.hart.timing.divide_stall(IsSigned, divisor);
  if (context.retimer != nullptr) [[unlikely]] {
    context.retimer->reach_callout();
    context.retimer->note_outcome({}, stall);
  }
  return stall;
}

// Does the load or store in row `Index` of the ISA table. `engine.budget_at_request` must be set.
template <std::size_t Index, bool Retimes = false>
[[gnu::noinline]] u32 call_memory(u32 address, u32 stored, Context& context) {
  if (!Retimes && context.retimer != nullptr) [[unlikely]] {
    return call_memory<Index, true>(address, stored, context);
  }
  constexpr const Row& row = kRows[Index];
  constexpr Access kAccess = row.kind == Kind::Store ? Access::Write : Access::Read;
  constexpr u32 kSize = access_size(row);
  if (context.guards.of(kAccess).overlaps(address, kSize)) return kNeedsSlowPath;
  const u64 retimed_request = Retimes ? context.retimer->reach_callout() : 0;
  u32 value = kAccess == Access::Write ? stored : 0;
  const std::span bytes(reinterpret_cast<u8*>(&value), kSize);
  u64 wait = 0;
  if (const Window& ram = context.windows.ram(); ram.is_in_place(address, kSize)) {
    wait = ram.transfer_in_place(kAccess, address, bytes);
  } else {
    Window* const window = context.windows.find_other(address, kSize);
    if (window == nullptr || window->kind == DirectWindow::Kind::FetchOnly ||
        address % kSize != 0) {
      return kNeedsSlowPath;
    }
    const u64 request =
        Retimes ? retimed_request : context.engine.slice_end - context.engine.budget_at_request;
    const std::optional<u64> late = window->transfer_word(kAccess, address, bytes, request);
    if (!late) {
      context.pending.kind = PendingAnswer::Kind::BusError;
      return kNeedsSlowPath;
    }
    wait = *late;
  }
  if constexpr (kAccess == Access::Read) context.engine.result = row.compute(value, 0);
  const u32 second_word = context.hart.timing.misalignment_stall(address, kSize);
  if constexpr (Retimes) {
    context.retimer->note_outcome(
        context.retimer->memories().data_demand(address, static_cast<u32>(wait), 1 + second_word),
        second_word);
  } else {
    context.hart.totals.wait_cycles += wait;
  }
  return static_cast<u32>(wait) + second_word;
}

// Offloads the instruction at `engine.site`. Its rs3 is in `engine.third_operand`.
inline u32 call_coprocessor(u32 rs1, u32 rs2, Context& context) {
  const OffloadSite& site = *context.engine.site;
  if (site.is_vector && *context.vector_status != VectorStatus::Dirty) return kNeedsSlowPath;
  if (site.reaches_memory && context.csrs->is_confined()) return kNeedsSlowPath;
  context.hart.pc = site.pc;  // So that a block's warning names this instruction.
  try {
    // It is built where the slow path would look for it, which saves a copy on the stack.
    const OffloadResponse& response = *new (&context.pending.response) OffloadResponse(
        site.target->offload({site.instruction, {rs1, rs2, context.engine.third_operand}}));
    const u64 stall = response.cycles - 1;  // It wraps for 0 cycles, which the slow path rounds up.
    if (response.accepted && !response.traps && response.writes_rd == site.writes_rd &&
        stall < kNeedsSlowPath) {
      context.engine.result = response.result;
      if (context.retimer != nullptr) [[unlikely]] {
        context.retimer->note_offload(static_cast<u32>(stall));
      } else {
        context.hart.totals.wait_cycles += stall;
      }
      return static_cast<u32>(stall);
    }
  } catch (...) {
    // An exception cannot unwind through translated code, so the slow path rethrows it.
    context.pending.error = std::current_exception();
  }
  context.pending.kind = PendingAnswer::Kind::Offload;
  return kNeedsSlowPath;
}

}  // namespace pqvp::core

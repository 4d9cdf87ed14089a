#pragma once

#include <new>

#include "models/core/engine/retimer.hpp"
#include "models/core/profile/profiler.hpp"

// What both engines call without leaving a superblock. A callout does the whole of the instruction
// at `engine.step`, given two operands, and takes its stall from the budget.
namespace pqvp::core {

struct CalloutResult {
  u32 value = 0;  // For rd, unless the way leads to the slow path.
  WayOut way = kGoOn;
};

// The superblock's cycles were charged on entry, so its remaining instructions start before the
// deadline unless stalls have taken the budget below the floor.
inline WayOut pay_stall(const Step& step, u32 stall, Context& context) {
  if (context.profiler != nullptr) [[unlikely]] {
    context.profiler->note_stall(step.pc, stall);
  }
  context.engine.budget -= stall;
  return context.engine.budget < context.engine.floor ? way_before(step.position + 1) : kGoOn;
}

template <std::size_t Index>
CalloutResult call_divider(u32 dividend, u32 divisor, Context& context) {
  const Step& step = *context.engine.step;
  const u32 value = kRows[Index].compute(dividend, divisor);
  const u32 stall = context.hart.timing.divide_stall(is_signed_divide(kRows[Index]), divisor);
  if (context.retimer == nullptr) return {value, pay_stall(step, stall, context)};
  context.engine.outcomes |= u64{stall} << step.stall_bit;
  return {value};
}

CalloutResult call_csr(u32 source, u32 /*unused*/, Context& context);

// These note that a load or store has done what translated code could do by itself.
void note_misalignment(Step& step, Context& context);
void note_other_window(Step& step, const Window& window, Context& context);

// The cycle in which the instruction starts, and that in which it makes its request.
[[gnu::always_inline]] inline std::pair<u64, u64> cycles_of(const Step& step,
                                                            const Context& context) {
  const Superblock& block = *step.block;
  const u64 paid_until = context.engine.slice_end - context.engine.budget;
  const u64 start = paid_until - block.expected.cycles + step.cycles;
  if (context.retimer != nullptr) return context.retimer->cycles_of_callout(start);
  return {start, paid_until - block.cycles_after_request(step.position)};
}

// For a quiet device, or a misaligned access to another memory. Neither waits. Returns false if the
// access needs the slow path.
bool transfer_rarely(Step& step, Access access, u32 address, u32 size, u32& value,
                     Context& context);

// Does the load or store in row `Index` of the ISA table.
template <std::size_t Index>
[[gnu::noinline]] CalloutResult call_memory(u32 address, u32 stored, Context& context) {
  constexpr const Row& row = kRows[Index];
  constexpr Access kAccess = row.kind == Kind::Store ? Access::Write : Access::Read;
  constexpr u32 kSize = access_size(row);
  Step& step = *context.engine.step;
  const CalloutResult slow{.way = way_slow(step.position)};
  if (context.guards.cover(kAccess, address, kSize)) return slow;
  if (context.retimer != nullptr) context.retimer->reach_callout(step);

  u32 value = kAccess == Access::Write ? stored : 0;
  const std::span bytes(reinterpret_cast<u8*>(&value), kSize);
  u32 wait = 0;
  if (const Window& ram = context.windows.ram(); ram.is_in_place(address, kSize)) {
    wait = static_cast<u32>(ram.transfer_in_place(kAccess, address, bytes));
    if (address % kSize != 0 && !step.is_often_misaligned) note_misalignment(step, context);
  } else if (Window* const window = context.windows.find_other(address, kSize);
             window != nullptr && address % kSize == 0) {
    if (window->kind == DirectWindow::Kind::FetchOnly) return slow;
    if (step.other_window == 0 && window->in_place.contains(address, kSize)) {
      note_other_window(step, *window, context);
    }
    const std::optional<u64> late =
        window->transfer_word(kAccess, address, bytes, cycles_of(step, context).second);
    if (!late) {
      context.pending.kind = PendingAnswer::Kind::BusError;
      return slow;
    }
    wait = static_cast<u32>(*late);
  } else if (!transfer_rarely(step, kAccess, address, kSize, value, context)) {
    return slow;
  }
  if constexpr (kAccess == Access::Read) value = row.compute(value, 0);

  const u32 second_word = context.hart.timing.misalignment_stall(address, kSize);
  if (context.retimer != nullptr) {
    context.retimer->note_access(address, wait, second_word);
  } else {
    context.hart.totals.wait_cycles += wait;
  }
  const WayOut way = pay_stall(step, wait + second_word, context);
  return {value, second_word != 0 && step.leaves_if_split() ? way_taken(step.position) : way};
}

// The instruction's rs3 is in `engine.third_operand`.
inline CalloutResult call_coprocessor(u32 rs1, u32 rs2, Context& context) {
  const Step& step = *context.engine.step;
  const OffloadSite& site = step.block->offloads[step.in.imm];
  const CalloutResult slow{.way = way_slow(step.position)};
  if (site.is_vector && *context.vector_status != VectorStatus::Dirty) return slow;
  if (site.reaches_memory && context.csrs->is_confined()) return slow;
  context.hart.pc = step.pc;  // So that a block's warning names this instruction.
  try {
    // It is built where the slow path would look for it, which saves a copy on the stack.
    const OffloadResponse& response = *new (&context.pending.response) OffloadResponse(
        site.target->offload({step.in.encoding, {rs1, rs2, context.engine.third_operand}}));
    const u64 stall = response.cycles - 1;  // It wraps for 0 cycles, which the slow path rounds up.
    if (response.accepted && !response.traps && response.writes_rd == site.writes_rd &&
        std::in_range<u32>(stall)) {
      if (context.retimer != nullptr) [[unlikely]] {
        context.retimer->note_offload(step, static_cast<u32>(stall));
      } else {
        context.hart.totals.wait_cycles += stall;
      }
      return {response.result, pay_stall(step, static_cast<u32>(stall), context)};
    }
  } catch (...) {
    // An exception cannot unwind through translated code, so the slow path rethrows it.
    context.pending.error = std::current_exception();
  }
  context.pending.kind = PendingAnswer::Kind::Offload;
  return slow;
}

// Corrects the cycles that were paid on entry to what the way to this exit has cost, and counts the
// exit's events. `IsPlain` says that there is no retimer, and that exits are not counted.
template <bool IsPlain = false>
[[gnu::always_inline]] inline void settle(Exit& exit, Context& context) {
  context.hart.history.note(exit);
  if (!IsPlain) ++exit.count;
  if (!IsPlain && context.retimer != nullptr) return Retimer::leave(&exit, 0, context);
  context.engine.budget += i64{exit.block->expected.cycles} - exit.spent.cycles;
  context.engine.slice_events += exit.spent.events;
}

// How an engine has left a superblock, once that is settled.
struct Departure {
  Exit* exit = nullptr;
  WayOut way = kGoOn;
};

}  // namespace pqvp::core

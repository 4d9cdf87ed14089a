#include "models/core/engine/callouts.hpp"

namespace pqvp::core {
namespace {

// Returns false if a retimer could not be told when the habit is used. A profiler never could.
bool adopt_habit(Superblock& block, u8& outcome_bit, Context& context) {
  if (context.retimer != nullptr) {
    if (block.outcome_bits == Retimer::kOutcomeBits) return false;
    outcome_bit = block.outcome_bits++;
  }
  if (block.native != nullptr) context.engine.has_new_habit = &block;
  return true;
}

// One superblock at a time is translated again. The others show their habits again later.
bool is_waiting_its_turn(const Superblock& block, const Context& context) {
  const Superblock* const first = context.engine.has_new_habit;
  return block.native != nullptr && first != nullptr && first != &block;
}

bool may_use_in_place(const Window& window, const Step& step, const Context& context) {
  switch (window.kind) {
    case DirectWindow::Kind::Always: return true;
    case DirectWindow::Kind::ReadOnly: return step.in.kind() == Kind::Load;
    case DirectWindow::Kind::WhenIdle: return context.retimer == nullptr;
    default: return false;
  }
}

// The CSRs work these out from the totals, which are brought up to this step for a moment.
u32 read_running_clock(Step& step, Context& context) {
  Superblock& block = *step.block;
  Totals& totals = context.hart.totals;
  u64 cycle = 0;
  u16 retired = 0;
  if (context.retimer != nullptr) {
    context.retimer->reach_callout(step);
    cycle = cycles_of(step, context).second;
  } else {
    const Pipeline pipeline = block.before(step.position).pipeline;
    cycle =
        cycles_of(step, context).first + block.timing->request_delay(step.in, step.pc, pipeline);
    // Translated code has counted its instructions on entry.
    retired = static_cast<u16>(step.position - (block.native != nullptr ? block.steps.size() : 0));
  }
  retired += context.engine.slice_events[kRetired];
  std::swap(totals.cycles, cycle);
  totals.events[kRetired] += retired;
  const u64 time = step.in.imm % 32 == 1 ? context.owner->port().time() : 0;
  const u32 value = context.csrs->read(step.in.imm, time).value_or(0);
  totals.events[kRetired] -= retired;
  totals.cycles = cycle;
  return value;
}

}  // namespace

CalloutResult call_csr(u32 source, u32 /*unused*/, Context& context) {
  Step& step = *context.engine.step;
  const Instruction& in = step.in;
  CsrFile& csrs = *context.csrs;
  if (!csrs.may_access(in.imm)) return {.way = way_slow(step.position)};
  if (is_running_clock(in.imm)) return {read_running_clock(step, context)};
  const u32 old = csrs.read(in.imm, 0).value_or(0);
  if (!writes_csr(in)) return {old};
  const u32 operand = in.row().format == Format::CsrImm ? bits(in.encoding, 19, 15) : source;
  csrs.write(in.imm, in.row().compute(old, operand));
  // Only the engine's own loop takes an interrupt.
  if (csrs.interrupt_due()) return {old, way_before(step.position + 1) | kEndsSlice};
  return {old};
}

void note_misalignment(Step& step, Context& context) {
  if (context.profiler != nullptr || is_waiting_its_turn(*step.block, context)) return;
  step.is_often_misaligned = adopt_habit(*step.block, step.stall_bit, context);
}

void note_other_window(Step& step, const Window& window, Context& context) {
  const auto number = &window - context.windows.others().data() + 1;
  if (!may_use_in_place(window, step, context) || !std::in_range<u8>(number) ||
      is_waiting_its_turn(*step.block, context)) {
    return;
  }
  if (adopt_habit(*step.block, step.window_bit, context))
    step.other_window = static_cast<u8>(number);
}

bool transfer_rarely(Step& step, Access access, u32 address, u32 size, u32& value,
                     Context& context) {
  Window* const window = context.windows.find_other(address, size);
  if (window == nullptr) {
    return context.windows.transfer_quietly(access, address, size, value,
                                            cycles_of(step, context).first);
  }
  return window->is_plain_memory() && may_use_in_place(*window, step, context) &&
         !window->transfer(access, address, {reinterpret_cast<u8*>(&value), size}, 0, 0).failed_at;
}

}  // namespace pqvp::core

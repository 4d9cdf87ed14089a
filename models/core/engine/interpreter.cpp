#include "models/core/engine/interpreter.hpp"

#include <cstring>
#include <utility>

#include "models/core/engine/callouts.hpp"
#include "models/core/profile/profiler.hpp"

namespace pqvp::core {
namespace {

// A handler's return value encodes an exit as its instruction's position and one of these.
enum Way : u32 { kBefore, kTaken, kSlow, kWayCount = 4 };

constexpr u32 leave(const Op* op, Way way) { return op->position * kWayCount + way; }

// Each handler tail-calls the next, so the host predicts each one's indirect jump separately.
inline u32 next(const Op* op, Context& context) { return op[1].handler(op + 1, context); }

inline void set_checkpoint(const Op* op, Context& context) {
  if (context.retimer != nullptr) [[unlikely]] {
    context.engine.checkpoint = &context.engine.interpreted->steps[op->position].before;
  }
}

inline void pay_stall(const Op* op, Context& context, u32 stall) {
  if (context.profiler != nullptr) [[unlikely]] {
    Profiler::note_stall(stall, context.engine.interpreted->steps[op->position].before.pc, context);
  }
  context.engine.budget -= stall;
}

// The superblock's cycles were charged on entry, so its remaining instructions start before the
// deadline unless stalls have used up `engine.overdraft`.
inline u32 next_after_stall(const Op* op, Context& context, u32 stall) {
  pay_stall(op, context, stall);
  return context.engine.budget < -context.engine.overdraft ? leave(op + 1, kBefore)
                                                           : next(op, context);
}

[[gnu::noinline]] void profile_jump(const Op* op, Context& context, u32 target) {
  const u32 site = context.engine.interpreted->steps[op->position].site;
  if (site == Superblock::kNoSite) return;
  const EventCounts counted = context.engine.slice_events;
  context.engine.slice_events += context.engine.interpreted->expected.events;
  context.engine.budget_at_request = context.engine.budget;
  Profiler::note_jump(target, site, context);
  context.engine.slice_events = counted;
}

template <std::size_t Index>
void transfer(const Op* op, Context& context, u32 address) {
  constexpr const Row& row = kRows[Index];
  if constexpr (row.kind == Kind::Store) {
    std::memcpy(context.windows.ram().at(address), &context.hart.x[op->rs2], access_size(row));
  } else {
    u32 value = 0;
    std::memcpy(&value, context.windows.ram().at(address), access_size(row));
    context.hart.x[op->rd] = row.compute(value, 0);
  }
}

template <std::size_t Index>
[[gnu::noinline]] u32 access_by_callout(const Op* op, Context& context, u32 address) {
  context.engine.budget_at_request =
      context.engine.budget + context.engine.interpreted->cycles_after_request(op->position);
  set_checkpoint(op, context);
  const u32 stall = call_memory<Index>(address, context.hart.x[op->rs2], context);
  if (stall == kNeedsSlowPath) return leave(op, kSlow);
  if (kRows[Index].kind == Kind::Load) context.hart.x[op->rd] = context.engine.result;
  if (crosses_word(address, access_size(kRows[Index])) &&
      context.engine.interpreted->steps[op->position].leaves_if_split()) {
    pay_stall(op, context, stall);
    return leave(op, kTaken);
  }
  return next_after_stall(op, context, stall);
}

template <bool IsCached>
bool is_plain_ram(const Context& context, u32 address, bool is_store) {
  if (!IsCached)
    return address - context.windows.ram().in_place.base < context.windows.ram().in_place.size;
  return context.windows.ram().permissions[address >> context.windows.ram().line_shift] >=
         (is_store ? DirectWindow::kMayWrite : DirectWindow::kMayRead);
}

template <std::size_t Index, bool IsCached>
u32 run(const Op* op, Context& context) {
  constexpr const Row& row = kRows[Index];
  auto& x = context.hart.x;
  if constexpr (row.kind == Kind::Alu) {
    x[op->rd] = row.compute(x[op->rs1], x[op->rs2]);
  } else if constexpr (row.kind == Kind::AluImm) {
    x[op->rd] = row.compute(x[op->rs1], op->imm);
  } else if constexpr (row.kind == Kind::Divide) {
    const u32 divisor = x[op->rs2];
    x[op->rd] = row.compute(x[op->rs1], divisor);
    set_checkpoint(op, context);
    return next_after_stall(op, context, call_divider<is_signed_divide(row)>(0, divisor, context));
  } else if constexpr (row.kind == Kind::Load || row.kind == Kind::Store) {
    const u32 address = x[op->rs1] + op->imm;
    if (!is_plain_ram<IsCached>(context, address, row.kind == Kind::Store) ||
        address % access_size(row) != 0 ||
        (row.kind == Kind::Store &&
         address - context.guards.stores.base < context.guards.stores.size)) [[unlikely]] {
      return access_by_callout<Index>(op, context, address);
    }
    transfer<Index>(op, context, address);
  } else if constexpr (row.kind == Kind::Offload) {
    const Superblock& block = *context.engine.interpreted;
    context.engine.site = &block.offloads[op->imm];
    context.engine.third_operand = x[block.steps[op->position].in.rs3];
    set_checkpoint(op, context);
    const u32 stall = call_coprocessor(x[op->rs1], x[op->rs2], context);
    if (stall == kNeedsSlowPath) return leave(op, kSlow);
    x[op->rd] = context.engine.result;
    return next_after_stall(op, context, stall);
  } else if constexpr (row.kind == Kind::Branch) {
    if (row.compute(x[op->rs1], x[op->rs2]) != 0) return leave(op, kTaken);
  } else {
    // The result of lui, auipc and jal is known beforehand.
    x[op->rd] = op->imm;
    if (row.kind == Kind::Jal && context.profiler != nullptr) {
      const Superblock::Step& step = context.engine.interpreted->steps[op->position];
      profile_jump(op, context, step.before.pc + step.in.imm);
    }
  }
  return next(op, context);
}

// The closing op that follows holds this jalr's own address.
template <u32 Length>
u32 jump_indirect(const Op* op, Context& context) {
  const u32 pc = op[1].imm;
  context.hart.pc = (context.hart.x[op->rs1] + op->imm) & ~1U;
  if (context.hart.pc == pc) return leave(op, kSlow);
  context.hart.x[op->rd] = pc + Length;
  if (context.profiler != nullptr) profile_jump(op, context, context.hart.pc);
  return leave(op, kTaken);
}

// Without compressed instructions, a jump to a half word traps.
u32 jump_to_word(const Op* op, Context& context) {
  const u32 target = context.hart.x[op->rs1] + op->imm;
  return (target & 2) != 0 ? leave(op, kSlow) : jump_indirect<4>(op, context);
}

u32 follow_return(const Op* op, Context& context) {
  if (context.hart.x[op->rs1] != op->imm) return leave(op, kSlow);
  if (context.profiler != nullptr) profile_jump(op, context, op->imm);
  return next(op, context);
}

// For an instruction that may lower sp. Most are an addi, which needs no look-up.
template <bool IsAddi>
u32 lower_stack(const Op* op, Context& context) {
  auto& x = context.hart.x;
  const u32 origin = x[StackMark::origin_of(*op)];
  if constexpr (IsAddi) {
    x[op->rd] = x[op->rs1] + op->imm;
  } else {
    const Row& row = context.engine.interpreted->steps[op->position].in.row();
    x[op->rd] = row.compute(x[op->rs1], row.kind == Kind::Alu ? x[op->rs2] : op->imm);
  }
  context.hart.stack.note(origin, x[op->rd]);
  return next(op, context);
}

u32 close(const Op* op, Context& /*context*/) { return leave(op, kBefore); }

template <bool IsCached>
constexpr auto kHandlers = []<std::size_t... Index>(std::index_sequence<Index...>) {
  return std::array{&run < Index, IsCached && kRows[Index].kind >= Kind::Load > ...};
}(std::make_index_sequence<kRowCount>{});

// Keeps the tests for guarded loads and for the PMP out of the usual handlers.
template <Access kAccess>
u32 checked_access(const Op* op, Context& context) {
  const Superblock::Step& step = context.engine.interpreted->steps[op->position];
  const u32 address = context.hart.x[op->rs1] + op->imm;
  if (kAccess == Access::Read && context.guards.loads.overlaps(address, 4)) return leave(op, kSlow);
  if (context.pmp != nullptr && !context.pmp->permits(kAccess, address, access_size(step.in.row()),
                                                      Pmp::grant_index(step.before.pc))) {
    return leave(op, kSlow);
  }
  const auto& handlers =
      context.windows.ram().permissions != nullptr ? kHandlers<true> : kHandlers<false>;
  return handlers[step.in.index](op, context);
}

}  // namespace

void prepare_for_interpreter(Superblock& block, const Context& context) {
  const auto& handlers =
      context.windows.ram().permissions != nullptr ? kHandlers<true> : kHandlers<false>;
  block.ops.reserve(block.steps.size() + 1);
  for (const Superblock::Step& step : block.steps) {
    const Instruction& in = step.in;
    const auto position = static_cast<u8>(block.ops.size());
    Op op{handlers[in.index],
          in.imm,
          in.rd == 0 ? kDiscardRegister : in.rd,
          in.rs1,
          in.rs2,
          position};
    if (in.kind() == Kind::Load && (context.guards.loads.size != 0 || context.pmp != nullptr)) {
      op.handler = checked_access<Access::Read>;
    }
    if (in.kind() == Kind::Store && context.pmp != nullptr)
      op.handler = checked_access<Access::Write>;
    if (StackMark::may_lower(in)) {
      op.handler = in.index == row_of("addi") ? lower_stack<true> : lower_stack<false>;
    }
    if (in.kind() == Kind::Auipc) op.imm += step.before.pc;
    if (in.kind() == Kind::Jal) op.imm = step.before.pc + in.length;
    if (in.kind() == Kind::Jalr) op.handler = in.length == 2 ? jump_indirect<2> : jump_indirect<4>;
    if (in.kind() == Kind::Jalr && (context.csrs->extensions() & kNoC) != 0)
      op.handler = jump_to_word;
    if (block.is_followed_return(position)) {
      op.handler = follow_return;
      op.imm = block.before(position + 1).pc;
    }
    block.ops.push_back(op);
  }
  block.ops.push_back({.handler = close,
                       .imm = block.steps.back().before.pc,
                       .position = static_cast<u8>(block.steps.size())});
}

namespace {

// A plain run has no retimer, profiler or PMP, so it need not look for them at each exit.
template <bool IsPlain>
Departure interpret_from(Superblock* block, Context& context, u32 hot_after) {
  for (;;) {
    ++block->runs;
    context.engine.interpreted = block;
    context.engine.budget -= block->expected.cycles;
    const u32 way_out = block->ops[0].handler(block->ops.data(), context);

    const u32 position = way_out / kWayCount;
    const u32 way = way_out % kWayCount;
    Exit& exit = way == kTaken ? block->steps[position].taken : block->before(position);
    context.engine.budget += i64{block->expected.cycles} - exit.spent.cycles;
    context.engine.slice_events += exit.spent.events;
    context.hart.history.note(exit);
    if (!IsPlain && context.retimer != nullptr) {
      context.engine.checkpoint = &exit;
      context.engine.budget = Retimer::leave(0, 0, context);
    }
    if (!IsPlain && context.profiler != nullptr) {
      ++block->entries;
      ++exit.count;
    }

    block = exit.next;
    if (exit.kind == Exit::Kind::Before || block == nullptr || block->is_slow ||
        (exit.kind == Exit::Kind::Indirect && block->entry().pc != context.hart.pc) ||
        context.engine.budget < block->expected.cycles || block->runs > hot_after ||
        (!IsPlain && !is_known_executable(*block, context))) {
      return {&exit, way == kSlow};
    }
  }
}

}  // namespace

Departure interpret(Superblock* block, Context& context, u32 hot_after) {
  if (context.retimer == nullptr && context.profiler == nullptr && context.pmp == nullptr) {
    return interpret_from<true>(block, context, hot_after);
  }
  return interpret_from<false>(block, context, hot_after);
}

}  // namespace pqvp::core

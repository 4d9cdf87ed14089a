#include "models/core/engine/interpreter.hpp"

#include <cstring>
#include <utility>

#include "models/core/engine/shadow.hpp"

namespace pqvp::core {
namespace {

inline Step& step_of(const Op* op, const Context& context) {
  return context.engine.interpreted->steps[op->position];
}

template <auto Callout>
[[gnu::noinline]] WayOut run_callout(const Op* op, Context& context, u32 first) {
  context.engine.step = &step_of(op, context);
  const auto [value, way] = Callout(first, context.hart.x[op->rs2], context);
  if ((way & kToSlowPath) != 0) return way;
  context.hart.x[op->rd] = value;
  return way != kGoOn ? way : next(op, context);
}

[[gnu::noinline]] void profile_jump(const Op* op, Context& context, u32 target) {
  const u32 site = step_of(op, context).site;
  if (site == Step::kNoSite) return;
  const EventCounts counted = context.engine.slice_events;
  context.engine.slice_events += context.engine.interpreted->expected.events;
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

template <bool IsCached>
bool is_plain_ram(const Context& context, u32 address, bool is_store) {
  if (!IsCached)
    return address - context.windows.ram().in_place.base < context.windows.ram().in_place.size;
  return context.windows.ram().permissions[address >> context.windows.ram().line_shift] >=
         (is_store ? DirectWindow::kMayWrite : DirectWindow::kMayRead);
}

// Leaves any but the plainest case to the slow path.
template <std::size_t Index, bool IsCached>
WayOut run_atomic(const Op* op, Context& context) {
  constexpr const Row& row = kRows[Index];
  constexpr bool kWrites = row.kind != Kind::LoadReserved;
  HartState& hart = context.hart;
  const u32 address = hart.x[op->rs1];
  if (address % 4 != 0 || !is_plain_ram<IsCached>(context, address, kWrites) ||
      context.guards.loads.overlaps(address, 4) || context.guards.stores.overlaps(address, 4) ||
      (row.kind == Kind::StoreConditional && hart.reservation != address)) {
    return way_slow(op->position);
  }
  u8* const place = context.windows.ram().at(address);
  u32 old = 0;
  u32 stored = hart.x[op->rs2];
  if (row.kind != Kind::StoreConditional) std::memcpy(&old, place, 4);
  if constexpr (row.kind == Kind::Amo) {
    stored = row.compute(old, stored);
  } else {
    hart.reservation = kWrites ? std::nullopt : std::optional(address);
  }
  if (kWrites) std::memcpy(place, &stored, 4);
  hart.x[op->rd] = old;
  return next(op, context);
}

template <std::size_t Index, bool IsCached>
WayOut run(const Op* op, Context& context) {
  constexpr const Row& row = kRows[Index];
  auto& x = context.hart.x;
  if constexpr (row.kind == Kind::Alu) {
    x[op->rd] = row.compute(x[op->rs1], x[op->rs2]);
  } else if constexpr (row.kind == Kind::AluImm) {
    x[op->rd] = row.compute(x[op->rs1], op->imm);
  } else if constexpr (row.kind == Kind::Divide) {
    return run_callout<call_divider<Index>>(op, context, x[op->rs1]);
  } else if constexpr (row.kind == Kind::Load || row.kind == Kind::Store) {
    const u32 address = x[op->rs1] + op->imm;
    if (!is_plain_ram<IsCached>(context, address, row.kind == Kind::Store) ||
        address % access_size(row) != 0 ||
        (row.kind == Kind::Store &&
         address - context.guards.stores.base < context.guards.stores.size)) [[unlikely]] {
      return run_callout<call_memory<Index>>(op, context, address);
    }
    transfer<Index>(op, context, address);
  } else if constexpr (row.format == Format::Atomic || row.format == Format::Reserve) {
    return run_atomic<Index, IsCached>(op, context);
  } else if constexpr (row.kind == Kind::Csr) {
    return run_callout<call_csr>(op, context, x[op->rs1]);
  } else if constexpr (row.kind == Kind::Offload) {
    context.engine.third_operand = x[step_of(op, context).in.rs3];
    return run_callout<call_coprocessor>(op, context, x[op->rs1]);
  } else if constexpr (row.kind == Kind::Branch) {
    if (row.compute(x[op->rs1], x[op->rs2]) != 0) return way_taken(op->position);
  } else {
    // The result of lui, auipc and jal is known beforehand, and a fence has none.
    x[op->rd] = op->imm;
    if (row.kind == Kind::Jal && context.profiler != nullptr) {
      const Step& step = step_of(op, context);
      profile_jump(op, context, step.pc + step.in.imm);
    }
  }
  return next(op, context);
}

// The slow path notices a jump to itself, and traps on a misaligned one.
WayOut jump_indirect(const Op* op, Context& context) {
  const Step& step = step_of(op, context);
  const u32 target = (context.hart.x[op->rs1] + step.in.imm) & ~1U;
  if (target == step.pc || (target & misaligned_bits(context.csrs->extensions())) != 0) {
    return way_slow(op->position);
  }
  context.hart.pc = target;
  context.hart.x[op->rd] = step.pc + step.in.length;
  if (context.profiler != nullptr) profile_jump(op, context, target);
  return way_taken(op->position);
}

WayOut follow_return(const Op* op, Context& context) {
  if (context.hart.x[op->rs1] != op->imm) return jump_indirect(op, context);
  if (context.profiler != nullptr) profile_jump(op, context, op->imm);
  return next(op, context);
}

// For an instruction that may lower sp. Most are an addi, which needs no look-up.
template <bool IsAddi>
WayOut lower_stack(const Op* op, Context& context) {
  auto& x = context.hart.x;
  const u32 origin = x[StackMark::origin_of(*op)];
  u32 sp = x[op->rs1] + op->imm;
  if constexpr (!IsAddi) {
    const Row& row = step_of(op, context).in.row();
    sp = row.compute(x[op->rs1], row.kind == Kind::Alu ? x[op->rs2] : op->imm);
  }
  if (StackMark& mark = context.hart.stack; sp < mark.lowest) [[unlikely]] {
    if (sp < mark.limit) return way_slow(op->position);
    mark.note(origin, sp);
  }
  x[op->rd] = sp;
  return next(op, context);
}

WayOut close(const Op* op, Context& /*context*/) { return way_before(op->position); }

template <bool IsCached>
constexpr auto kHandlers = []<std::size_t... Index>(std::index_sequence<Index...>) {
  return std::array{&run < Index, IsCached && kRows[Index].kind >= Kind::Load > ...};
}(std::make_index_sequence<kRowCount>{});

// Keeps the tests for the rarer guards and for the PMP out of the usual handlers.
WayOut check_access(const Op* op, Context& context) {
  const Step& step = step_of(op, context);
  const u32 address = context.hart.x[op->rs1] + op->imm;
  const Access access = writes_memory(step.in) ? Access::Write : Access::Read;
  if (context.guards.cover(access, address, access_size(step.in.row())) ||
      (context.pmp != nullptr && !context.pmp->permits(access, address, access_size(step.in.row()),
                                                       Pmp::grant_index(step.pc)))) {
    return way_slow(op->position);
  }
  return next(op, context);
}

}  // namespace

void prepare_for_interpreter(Superblock& block, const Context& context) {
  const auto& handlers =
      context.windows.ram().permissions != nullptr ? kHandlers<true> : kHandlers<false>;
  block.ops.reserve(block.steps.size() + 1);
  for (const Step& step : block.steps) {
    const Instruction& in = step.in;
    Op op{handlers[in.index], in.imm, in.rd == 0 ? kDiscardRegister : in.rd, in.rs1, in.rs2,
          step.position};
    const auto precede_with = [&](Op::Handler handler) {
      block.ops.emplace_back(op).handler = handler;
    };
    const Guards& guards = context.guards;
    if (accesses_memory(in) &&
        (context.pmp != nullptr ||
         (writes_memory(in) ? guards.task_pointer : guards.loads).size != 0)) {
      precede_with(check_access);
    }
    if (context.shadow != nullptr) precede_with(context.shadow->handler_for(in, step.pc));
    if (StackMark::may_lower(in)) {
      op.handler = in.index == row_of("addi") ? lower_stack<true> : lower_stack<false>;
    }
    if (in.kind() == Kind::Auipc) op.imm += step.pc;
    if (in.kind() == Kind::Jal) op.imm = step.pc + in.length;
    if (in.kind() == Kind::Jalr) op.handler = jump_indirect;
    if (block.is_followed_return(step.position)) {
      op.handler = follow_return;
      op.imm = block.steps[step.position + 1].pc;
    }
    block.ops.push_back(op);
  }
  block.ops.push_back({.handler = close, .position = static_cast<u8>(block.steps.size())});
}

namespace {

// A plain run has no retimer or PMP and counts no exits, so it need not look for them at each exit.
template <bool IsPlain>
Departure interpret_from(Superblock* block, Context& context, u32 hot_after) {
  for (;;) {
    ++block->runs;
    context.engine.interpreted = block;
    context.engine.budget -= block->expected.cycles;
    const WayOut way = block->ops[0].handler(block->ops.data(), context);
    Exit& exit = block->exit(way);
    settle<IsPlain>(exit, context);

    block = exit.next;
    if (exit.kind == Exit::Kind::Before || (way & kEndsSlice) != 0 || block == nullptr ||
        block->is_slow ||
        (exit.kind == Exit::Kind::Indirect && block->entry.pc != context.hart.pc) ||
        context.engine.budget < block->expected.cycles || block->runs > hot_after ||
        (!IsPlain && !is_known_executable(*block, context))) {
      return {&exit, way};
    }
  }
}

}  // namespace

Departure interpret(Superblock* block, Context& context, u32 hot_after) {
  if (context.retimer == nullptr && !context.counts_exits() && context.pmp == nullptr) {
    return interpret_from<true>(block, context, hot_after);
  }
  return interpret_from<false>(block, context, hot_after);
}

}  // namespace pqvp::core

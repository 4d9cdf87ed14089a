#include "models/core/engine/interpreter.hpp"

#include <cstring>
#include <utility>

#include "models/core/engine/engine_access.hpp"
#include "models/core/profile/profiler.hpp"

namespace pqvp::core {
namespace {

// A handler names an exit by the position of its instruction and one of these.
enum Way : u32 { kBefore, kTaken, kPrecise, kWayCount = 4 };

constexpr u32 leave(const Op* op, Way way) { return op->position * kWayCount + way; }

// Each handler ends in a tail call to the next, which gives every one a jump of its own to predict.
inline u32 next(const Op* op, HartState& state) { return op[1].handler(op + 1, state); }

inline void pay_stall(const Op* op, HartState& state, u32 stall) {
  if (state.profiler != nullptr) [[unlikely]] {
    Profiler::note_stall(stall, state.interpreted->steps[op->position].before.pc, state);
  }
  state.budget -= stall;
}

// The superblock's cycles are already paid, so the rest of it starts before the deadline unless
// stalls have used up the overdraft.
inline u32 next_after_stall(const Op* op, HartState& state, u32 stall) {
  pay_stall(op, state, stall);
  return state.budget < -state.overdraft ? leave(op + 1, kBefore) : next(op, state);
}

[[gnu::noinline]] void profile_jump(const Op* op, HartState& state, u32 target) {
  const u32 site = state.interpreted->steps[op->position].site;
  if (site == Superblock::kNoSite) return;
  const EventCounts counted = state.slice_events;
  state.slice_events += state.interpreted->expected.events;
  state.budget_at_request = state.budget;
  Profiler::note_jump(target, site, state);
  state.slice_events = counted;
}

template <std::size_t Index>
void transfer(const Op* op, HartState& state, u32 address) {
  constexpr const Row& row = kRows[Index];
  if constexpr (row.kind == Kind::Store) {
    std::memcpy(state.window.at(address), &state.x[op->rs2], access_size(row));
  } else {
    u32 value = 0;
    std::memcpy(&value, state.window.at(address), access_size(row));
    state.x[op->rd] = row.compute(value, 0);
  }
}

template <std::size_t Index>
[[gnu::noinline]] u32 unusual_access(const Op* op, HartState& state, u32 address) {
  state.budget_at_request = state.budget + state.interpreted->cycles_after_request(op->position);
  const u32 stall = access_unusually<Index>(address, state.x[op->rs2], state);
  if (stall == kNeedsPrecisePath) return leave(op, kPrecise);
  if (kRows[Index].kind == Kind::Load) state.x[op->rd] = state.loaded;
  if (crosses_word(address, access_size(kRows[Index])) &&
      state.interpreted->steps[op->position].leaves_if_split()) {
    pay_stall(op, state, stall);
    return leave(op, kTaken);
  }
  return next_after_stall(op, state, stall);
}

template <bool IsCached>
bool is_plain_ram(const HartState& state, u32 address, bool is_store) {
  if (!IsCached) return address - state.window.base < state.window.size;
  return state.cache.permits[address >> state.cache.line_shift] >=
         (is_store ? TagFilter::kMayWrite : TagFilter::kMayRead);
}

template <std::size_t Index, bool IsCached>
u32 run(const Op* op, HartState& state) {
  constexpr const Row& row = kRows[Index];
  auto& x = state.x;
  if constexpr (row.kind == Kind::Alu) {
    x[op->rd] = row.compute(x[op->rs1], x[op->rs2]);
  } else if constexpr (row.kind == Kind::AluImm) {
    x[op->rd] = row.compute(x[op->rs1], op->imm);
  } else if constexpr (row.kind == Kind::Divide) {
    const u32 divisor = x[op->rs2];
    x[op->rd] = row.compute(x[op->rs1], divisor);
    return next_after_stall(op, state, state.timing.divide_stall(is_signed_divide(row), divisor));
  } else if constexpr (row.kind == Kind::Load || row.kind == Kind::Store) {
    const u32 address = x[op->rs1] + op->imm;
    if (!is_plain_ram<IsCached>(state, address, row.kind == Kind::Store) ||
        address % access_size(row) != 0 ||
        (row.kind == Kind::Store &&
         address - state.guarded_stores.base < state.guarded_stores.size)) [[unlikely]] {
      return unusual_access<Index>(op, state, address);
    }
    transfer<Index>(op, state, address);
  } else if constexpr (row.kind == Kind::Offload) {
    state.vector.instruction = op->imm;
    const u32 stall = offload_to_vector(x[op->rs1], x[op->rs2], state);
    if (stall == kNeedsPrecisePath) return leave(op, kPrecise);
    x[op->rd] = state.loaded;
    return next_after_stall(op, state, stall);
  } else if constexpr (row.kind == Kind::Branch) {
    if (row.compute(x[op->rs1], x[op->rs2]) != 0) return leave(op, kTaken);
  } else {
    // The result of lui, auipc and jal is known beforehand.
    x[op->rd] = op->imm;
    if (row.kind == Kind::Jal && state.profiler != nullptr) {
      const Superblock::Step& step = state.interpreted->steps[op->position];
      profile_jump(op, state, step.before.pc + step.in.imm);
    }
  }
  return next(op, state);
}

// The closing op that follows holds this jalr's own address.
template <u32 Length>
u32 jump_indirect(const Op* op, HartState& state) {
  const u32 pc = op[1].imm;
  state.pc = (state.x[op->rs1] + op->imm) & ~1U;
  if (state.pc == pc) return leave(op, kPrecise);
  state.x[op->rd] = pc + Length;
  if (state.profiler != nullptr) profile_jump(op, state, state.pc);
  return leave(op, kTaken);
}

u32 follow_return(const Op* op, HartState& state) {
  if (state.x[op->rs1] != op->imm) return leave(op, kPrecise);
  if (state.profiler != nullptr) profile_jump(op, state, op->imm);
  return next(op, state);
}

u32 close(const Op* op, HartState& /*state*/) { return leave(op, kBefore); }

template <bool IsCached>
constexpr auto kHandlers = []<std::size_t... Index>(std::index_sequence<Index...>) {
  return std::array{&run < Index, IsCached && kRows[Index].kind >= Kind::Load > ...};
}(std::make_index_sequence<kRowCount>{});

// Keeps the test for guarded loads out of the usual handlers.
u32 guarded_load(const Op* op, HartState& state) {
  if (state.guarded_loads.overlaps(state.x[op->rs1] + op->imm, 4)) return leave(op, kPrecise);
  const auto& handlers = state.cache.target != nullptr ? kHandlers<true> : kHandlers<false>;
  return handlers[state.interpreted->steps[op->position].in.index](op, state);
}

}  // namespace

void prepare_for_interpreter(Superblock& block, const HartState& state) {
  const auto& handlers = state.cache.target != nullptr ? kHandlers<true> : kHandlers<false>;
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
    if (in.kind() == Kind::Load && state.guarded_loads.size != 0) op.handler = guarded_load;
    if (in.kind() == Kind::Offload) op.imm = in.encoding;
    if (in.kind() == Kind::Auipc) op.imm += step.before.pc;
    if (in.kind() == Kind::Jal) op.imm = step.before.pc + in.length;
    if (in.kind() == Kind::Jalr) op.handler = in.length == 2 ? jump_indirect<2> : jump_indirect<4>;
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

Departure interpret(Superblock* block, HartState& state, u32 hot_after) {
  for (;;) {
    ++block->runs;
    state.interpreted = block;
    state.budget -= block->expected.cycles;
    const u32 way_out = block->ops[0].handler(block->ops.data(), state);

    const u32 position = way_out / kWayCount;
    const u32 way = way_out % kWayCount;
    Exit& exit = way == kTaken ? block->steps[position].taken : block->before(position);
    state.budget += i64{block->expected.cycles} - exit.spent.cycles;
    state.slice_events += exit.spent.events;
    state.trail.note(exit);
    if (state.profiler != nullptr) [[unlikely]] {
      ++block->entries;
      ++exit.count;
    }

    block = exit.next;
    if (exit.kind == Exit::Kind::Before || block == nullptr || block->precise ||
        (exit.kind == Exit::Kind::Indirect && block->entry().pc != state.pc) ||
        state.budget < block->expected.cycles || block->runs > hot_after) {
      return {&exit, way == kPrecise};
    }
  }
}

}  // namespace pqvp::core

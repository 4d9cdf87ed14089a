#include "models/core/memories/front_end.hpp"

namespace pqvp::core {
namespace {

// A redirect's target is requested, enters ID and leaves it in the three cycles before it starts.
constexpr i64 kRedirectLead = 3;
constexpr i64 kMaxOverrun = 63;
// The most that hazards and a change of flow add to an instruction.
constexpr u32 kMaxHazardCycles = 6;
// The two of the old path that a redirect wastes, and the two words of a split target.
constexpr u32 kMaxExtraFetches = 4;

}  // namespace

void FrontEnd::State::rebase(i64 distance, std::vector<MemorySystem::Port>& ports) {
  // A debugger may redirect the fetch before any instruction.
  const i64 horizon = prefetcher.horizon(std::min({issued, jumped, started + 1 - kRedirectLead}));
  prefetcher.change_cycles([=](i64 cycle) { return std::max(cycle, horizon) + distance; });
  for (MemorySystem::Port& port : ports) {
    if (port.free_from <= horizon) port = {};
    for (i64* cycle : {&port.free_from, &port.dma_from, &port.dma_until}) {
      *cycle = *cycle <= horizon ? MemorySystem::kLongAgo : *cycle + distance;
    }
  }
  issued += distance;
  started += distance;
  if (jumped != kNoJump) jumped += distance;
}

void FrontEnd::restart(u64 cycle) {
  state_ = {};
  state_.issued += static_cast<i64>(cycle);
  state_.started += static_cast<i64>(cycle);
  state_.prefetcher.change_cycles([cycle](i64 /*old*/) { return static_cast<i64>(cycle); });
}

[[gnu::flatten]] void FrontEnd::begin(const Instruction& in, u32 pc, Pipeline& pipeline,
                                      Totals& totals) {
  const auto now = static_cast<i64>(totals.cycles);
  if (state_.started >= now) return;
  // A debugger may have moved the program counter.
  const u32 reach = state_.is_next_in_id || crosses_word(pc, in.length) ? 8 : 4;
  if (state_.prefetcher.head() - (pc & ~3U) > reach && !pipeline.redirected) pipeline = kRedirected;
  if (state_.has_moved_data && !pipeline.redirected) {
    pipeline.overrun = std::min(now - state_.started - 1, kMaxOverrun) & kMaxOverrun;
  }

  const i64 in_id = enter_id(in, pc, pipeline, now);
  i64 late = std::max<i64>(in_id + 1 - now, 0);
  if (pipeline.redirected && crosses_word(pc, in.length)) {
    late -= Timing().request_delay(in, pc, pipeline);  // Timing charges that much by itself.
  } else if (late != 0) {
    pipeline = {.loaded_earlier = late == 1 ? pipeline.loaded : u8{0}};
  }
  totals.cycles += late;
  totals.wait_cycles += late;
  totals.events[kFetchWaitCycles] += late;

  Instruction decoded = in;
  if (in.kind() == Kind::Offload) decoded.rd = 0;  // Only its coprocessor knows if it writes one.
  state_.started = now + late + Timing().request_delay(decoded, pc, pipeline);
  // An instruction that is on time gets into EX before a coprocessor holds the pipeline up.
  state_.issued = state_.started - 1 - (state_.started == now ? state_.frozen : 0);
  state_.jumped = is_jump(in) ? jump_cycle(in, pipeline, in_id) : kNoJump;
  state_.frozen = 0;
  state_.has_moved_data = state_.is_next_in_id = false;
  state_.loads_own_base = in.kind() == Kind::Load && in.rd == in.rs1 && in.rd != 0;
  if (is_jump(in)) return;
  if (state_.issued != state_.started - 1) look_ahead(pc + in.length);
  state_.prefetcher.run_until(memories_, state_.started);
}

// Returns the first cycle in which `in` can act in ID. IF takes a step when the previous
// instruction leaves ID, or once that has left EX. A step needs a word in the queue even if it does
// not take it, as for a compressed instruction in the upper half of the last word.
i64 FrontEnd::enter_id(const Instruction& in, u32 pc, const Pipeline& pipeline, i64 now) {
  Prefetcher& prefetcher = state_.prefetcher;
  i64 first_chance = state_.issued;
  i64 second_chance = state_.loads_own_base ? now : now - 1 - state_.frozen;
  i64 in_id = state_.started;
  if (pipeline.redirected) {
    prefetcher.redirect(memories_, pc, std::min(state_.jumped, now - kRedirectLead));
    first_chance = now - 2;
    second_chance = pipeline.relinked ? now : now - 1;
    in_id = now - 1;
  } else if (state_.is_next_in_id) {
    return in_id;
  }
  const u32 end = (pc + in.length + 3) & ~3U;
  i64 step = first_chance - 1;
  do {
    step = std::max({step + 1, first_chance, prefetcher.await_head(memories_)});
    if (step != first_chance) {
      step = step <= second_chance ? second_chance : std::max(step, now);
      in_id = std::max(step + 1, now);
    }
    if (prefetcher.head() != end) prefetcher.take_head(step);
  } while (prefetcher.head() != end);
  return in_id;
}

// A jump redirects the fetch as soon as it is in ID and its base register is known.
i64 FrontEnd::jump_cycle(const Instruction& in, const Pipeline& pipeline, i64 in_id) const {
  if (in.kind() != Kind::Jalr || in.rs1 == 0) return in_id;
  if (in.rs1 == pipeline.written) return state_.issued;
  return std::min(in.rs1 == pipeline.loaded_earlier ? in_id + 1 : in_id, state_.issued);
}

// The next instruction enters ID before the pipeline freezes. The room that it leaves in the queue
// is filled meanwhile, and so before this instruction can take a port.
void FrontEnd::look_ahead(u32 next_pc) {
  Prefetcher& prefetcher = state_.prefetcher;
  prefetcher.run_until(memories_, state_.issued);
  state_.is_next_in_id = prefetcher.has_head_by(state_.issued);
  if (state_.is_next_in_id && (next_pc % 4 == 0 || !is_compressed_at_(next_pc))) {
    prefetcher.take_head(state_.issued);
  }
}

u64 FrontEnd::move_data(const Demand& demand, u64 cycle) {
  state_.has_moved_data = true;
  return memories_.serve(Requester::Data, demand, static_cast<i64>(cycle));
}

u64 FrontEnd::offload(const Demand& demand, u64 stall) {
  const u64 wait = memories_.serve(Requester::Coprocessor, demand, state_.started);
  state_.frozen = static_cast<u32>(std::min<u64>(stall + wait, ~0U));
  return wait;
}

void FrontEnd::abandon_path(u64 cycle) {
  const auto now = static_cast<i64>(cycle);
  const i64 redirected = std::min(state_.jumped, now - kRedirectLead);
  state_.prefetcher.abandon(memories_, redirected);
  state_.jumped = redirected < now - kRedirectLead ? redirected : kNoJump;
  state_.issued = redirected;
  state_.started = now - 1;
  state_.is_next_in_id = false;
}

u32 FrontEnd::worst_case(const Instruction& in, u32 pc, bool is_first) const {
  // Only the first word of a line can miss the cache, if the last fetch was the word before it.
  const InstructionCache& cache = memories_.cache();
  const bool may_be_slow =
      is_first || !cache.exists() || cache.line_of(pc - 1) != cache.line_of(pc + in.length - 1);
  const bool redirects = is_jump(in) || in.kind() == Kind::Fence;
  const u32 fetches = (may_be_slow ? 1 : 0) + (redirects ? kMaxExtraFetches : 0);
  return in.row().cycles + kMaxHazardCycles + fetches * memories_.slowest_fetch() +
         (accesses_memory(in) ? 2 * memories_.slowest_word() : 0) +
         (in.kind() == Kind::Divide ? Timing().divide_stall(false, 0) : 0);
}

u32 FrontEnd::worst_overlap() const { return kMaxExtraFetches * memories_.slowest_fetch(); }

}  // namespace pqvp::core

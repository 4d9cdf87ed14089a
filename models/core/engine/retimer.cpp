#include "models/core/engine/retimer.hpp"

namespace pqvp::core {
namespace {

u8 steps_before(const Exit& exit) { return static_cast<u8>(exit.spent.events.lanes[kRetired]); }

}  // namespace

void Retimer::begin_slice() {
  now_ = context_.hart.totals.cycles;
  start_ = {take_snapshot(context_.hart.pipeline)};
}

void Retimer::end_slice() {
  Totals& totals = context_.hart.totals;
  totals.cycles = now_;
  context_.hart.pipeline = restore_snapshot();
  for (Stretch* stretch : used_) {
    const u64 uses = std::exchange(stretch->uses, 0);
    totals.wait_cycles += uses * stretch->cost.wait_cycles;
    for (std::size_t i = 0; i < totals.events.size(); ++i) {
      totals.events[i] += uses * stretch->cost.events[i];
    }
    for (const auto& [index, count] : stretch->counts) memories_.counts()[index] += uses * count;
  }
  used_.clear();
}

i64 Retimer::leave(u32 /*unused*/, u32 /*unused*/, Context& context) {
  Retimer& self = *context.retimer;
  self.pass(*context.engine.checkpoint, false);
  self.start_.position = 0;
  return static_cast<i64>(context.engine.slice_end - self.now_);
}

u64 Retimer::reach_callout() {
  Exit& before = *context_.engine.checkpoint;
  pass(before, true);
  start_.position = steps_before(before);
  return now_ + snapshots_[start_.snapshot]->front_end.started;
}

[[gnu::noinline]] void Retimer::note_offload(u32 stall) {
  reach_callout();
  note_outcome(memories_.take_coprocessor_demand(), stall);
}

[[gnu::always_inline]] inline void Retimer::pass(Exit& exit, bool ends_in_callout) {
  start_.ends_in_callout = ends_in_callout;
  std::vector<Stretch*>& known = by_exit_[exit.stretches];
  const auto found = std::ranges::find_if(known, [this](Stretch* stretch) {
    return stretch->start == start_ &&
           (stretch->cache_version == memories_.cache().version() || fits_cache(*stretch));
  });
  if (found == known.end()) return record(exit);

  Stretch& stretch = **found;
  std::iter_swap(known.begin(), found);
  for (const u32 line : stretch.fills) memories_.cache().fill(line);
  if (stretch.uses++ == 0) used_.push_back(&stretch);
  now_ += stretch.cost.cycles;
  start_ = {stretch.next_snapshot};
}

bool Retimer::fits_cache(Stretch& stretch) {
  const InstructionCache& cache = memories_.cache();
  for (const MemorySystem::LookUp& expected : stretch.expects) {
    if (cache.holds(expected.line) != expected.hits) return false;
  }
  stretch.cache_version = cache.version();
  return true;
}

void Retimer::record(Exit& exit) {
  Stretch& stretch = stretches_.emplace_back(Stretch{start_});
  Pipeline pipeline = restore_snapshot();
  std::vector<u64>& counts = memories_.counts();
  counts_before_ = counts;
  look_ups_.clear();
  memories_.look_ups = &look_ups_;
  stretch.cost.cycles = now_;
  replay(exit, pipeline, stretch.cost);
  memories_.look_ups = nullptr;

  stretch.cost.cycles -= std::exchange(now_, stretch.cost.cycles);
  stretch.next_snapshot = take_snapshot(pipeline);
  keep_look_ups(stretch);
  for (u32 i = 0; i < counts.size(); ++i) {
    if (counts[i] != counts_before_[i])
      stretch.counts.emplace_back(i, counts[i] - counts_before_[i]);
  }
  counts = counts_before_;  // The end of the slice adds them.
  stretch.uses = 1;
  used_.push_back(&stretch);
  start_ = {stretch.next_snapshot};

  if (exit.stretches == 0) {
    exit.stretches = static_cast<u32>(by_exit_.size());
    by_exit_.emplace_back();
  }
  std::vector<Stretch*>& known = by_exit_[exit.stretches];
  if (known.size() == kMaxStretchesToAnExit) known.pop_back();
  known.insert(known.begin(), &stretch);
}

// Does the timing of what the slow path would have done.
void Retimer::replay(const Exit& exit, Pipeline& pipeline, Totals& totals) {
  const std::vector<Superblock::Step>& steps = exit.block->steps;
  const Outcome usual{memories_.data_demand(context_.windows.ram().addresses.base, 0)};
  const std::size_t end = steps_before(exit);
  for (std::size_t position = start_.position; position < end; ++position) {
    const Superblock::Step& step = steps[position];
    front_end_.begin(step.in, step.before.pc, pipeline, totals);
    const bool had_callout = position == start_.position && start_.outcome.is_known;
    totals.cycles += replay_work(step.in, had_callout ? start_.outcome : usual, totals);
    Tally tally;
    const bool branch_taken = &exit == &step.taken && step.in.kind() == Kind::Branch;
    context_.hart.timing.charge(step.in, step.before.pc, branch_taken, pipeline, tally);
    totals.cycles += tally.cycles;
    totals.add(tally.events);
  }
  if (start_.ends_in_callout) front_end_.begin(steps[end].in, exit.pc, pipeline, totals);
}

// Returns the instruction's stall.
u64 Retimer::replay_work(const Instruction& in, const Outcome& outcome, Totals& totals) {
  u64 wait = 0;
  switch (in.kind()) {
    case Kind::Load:
    case Kind::Store:
      wait = front_end_.move_data(outcome.demand, front_end_.state().started);
      totals.wait_cycles += wait;
      break;
    case Kind::Offload:
      wait = front_end_.offload(outcome.demand, outcome.stall);
      totals.wait_cycles += wait + outcome.stall;
      break;
    default: break;
  }
  return wait + outcome.stall;
}

// A look-up depends on the cache's contents at the start, unless the stretch has filled that set.
void Retimer::keep_look_ups(Stretch& stretch) {
  const InstructionCache& cache = memories_.cache();
  for (const MemorySystem::LookUp& look_up : look_ups_) {
    const bool is_settled = std::ranges::any_of(
        stretch.fills, [&](u32 line) { return cache.set_of(line) == cache.set_of(look_up.line); });
    const bool repeats = !stretch.expects.empty() && stretch.expects.back().line == look_up.line;
    if (!is_settled && !repeats) stretch.expects.push_back(look_up);
    if (look_up.fills) stretch.fills.push_back(look_up.line);
  }
}

u32 Retimer::take_snapshot(Pipeline pipeline) {
  scratch_.front_end = front_end_.state();
  scratch_.pipeline = std::bit_cast<u32>(pipeline);
  scratch_.ports = memories_.ports();
  scratch_.front_end.rebase(-static_cast<i64>(now_), scratch_.ports);
  const auto [entry, is_new] = snapshot_numbers_.try_emplace(scratch_, snapshots_.size());
  if (is_new) snapshots_.push_back(&entry->first);
  return entry->second;
}

Pipeline Retimer::restore_snapshot() {
  const Snapshot& snapshot = *snapshots_[start_.snapshot];
  front_end_.state() = snapshot.front_end;
  memories_.ports() = snapshot.ports;
  front_end_.state().rebase(static_cast<i64>(now_), memories_.ports());
  return std::bit_cast<Pipeline>(snapshot.pipeline);
}

void Retimer::clear() {
  snapshot_numbers_.clear();
  snapshots_.clear();
  stretches_.clear();
  by_exit_.resize(1);
}

}  // namespace pqvp::core

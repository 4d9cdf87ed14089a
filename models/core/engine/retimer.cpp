#include "models/core/engine/retimer.hpp"

namespace pqvp::core {

void Retimer::begin_slice() {
  context_.engine.timing_state =
      state_of(take_opening(context_.hart.pipeline, 0, context_.hart.totals.cycles));
}

void Retimer::end_slice() {
  context_.hart.pipeline = restore_opening(context_.hart.totals.cycles);
  for (std::size_t spare = 0; spare < lane_totals_.size(); ++spare) {
    *lane_totals_[spare] += context_.engine.slice_events.lanes[kEventCount + spare];
  }
}

[[gnu::always_inline]] inline void Retimer::apply(Stretch& stretch) {
  EngineScratch& engine = context_.engine;
  engine.budget += stretch.refund;
  engine.slice_events += stretch.events;
  engine.outcomes = 0;
  for (const auto& [total, amount] : stretch.other_counts) *total += amount;
  const u64 state = engine.timing_state;
  engine.timing_state = state_of(static_cast<u32>(stretch.next_state));
  if (stretch.fetches.fills() || !stretch.other_counts.empty()) return;
  // Until the cache changes, translated code can now do without this call.
  stretch.state = state;
  stretch.next_state = engine.timing_state;
}

inline Stretch*& Retimer::bucket_of(const Exit& exit, u64 outcomes) const {
  const u64 key = reinterpret_cast<std::uintptr_t>(&exit) + outcomes * kOutcomeSpread +
                  static_cast<u32>(context_.engine.timing_state);
  return buckets_[key * kHashFactor >> (64 - kBucketBits)];
}

[[gnu::always_inline]] inline bool Retimer::fits(const Stretch& stretch, const Exit& exit,
                                                 u64 outcomes) const {
  const u64 state = context_.engine.timing_state;
  return static_cast<u32>(stretch.state) == static_cast<u32>(state) && stretch.exit == &exit &&
         stretch.outcomes == outcomes &&
         (stretch.state == state || stretch.fetches.fits(memories_.cache()));
}

[[gnu::always_inline]] inline void Retimer::pass(Exit& exit, u64 outcomes) {
  Stretch*& first =
      exit.by_stalls != nullptr ? exit.by_stalls[stalls_index(outcomes)] : exit.stretch;
  Stretch* found = first;
  if (found == nullptr || !fits(*found, exit, outcomes)) found = search(exit, outcomes);
  if (found == nullptr) {
    found = &record(exit, outcomes);
  } else if (found->fetches.fills()) {
    found->fetches.fill(memories_.cache());
  }
  first = found;
  apply(*found);
}

inline Stretch* Retimer::search(const Exit& exit, u64 outcomes) {
  Stretch*& first = bucket_of(exit, outcomes);
  Stretch** link = &first;
  for (std::size_t tried = 1; *link != nullptr; link = &(*link)->other, ++tried) {
    if (fits(**link, exit, outcomes)) {
      Stretch* const found = std::exchange(*link, (*link)->other);
      found->other = std::exchange(first, found);
      return found;
    }
    if (tried == kMaxBucketLength) (*link)->other = nullptr;
  }
  return nullptr;
}

void Retimer::prepare(Exit& exit) {
  if (exit.stretch == nullptr) exit.stretch = &none_;
  const auto divides = [](const Step& step) { return step.in.kind() == Kind::Divide; };
  if (exit.by_stalls == nullptr &&
      std::ranges::any_of(std::span(exit.block->steps).first(exit.steps()), divides)) {
    exit.by_stalls = std::pmr::polymorphic_allocator<Stretch*>(&memory_).allocate(kStallsIndices);
    std::fill_n(exit.by_stalls, kStallsIndices, &none_);
  }
}

void Retimer::leave(Exit* exit, u32 /*unused*/, Context& context) {
  context.retimer->pass(*exit, context.engine.outcomes);
}

void Retimer::reach_callout(const Step& step) {
  pass(step.block->before(step.position), context_.engine.outcomes | kEndsInCallout);
}

std::pair<u64, u64> Retimer::cycles_of_callout(u64 now) const {
  return {now, now + opening().front_end.started};
}

void Retimer::note_offload(const Step& step, u32 stall) {
  reach_callout(step);
  note_outcome({memories_.take_coprocessor_demand(), stall, stall, true});
}

void Retimer::note_outcome(const Outcome& outcome) {
  if (current().last_outcome != outcome) {
    scratch_ = opening();
    scratch_.outcome = outcome;
    const u32 successor = number_of(scratch_);
    current().last_outcome = outcome;
    current().last_successor = successor;
  }
  context_.engine.timing_state = state_of(current().last_successor);
}

// This leaves the stretch's lines in the instruction cache, and the rest to apply().
[[gnu::noinline]] Stretch& Retimer::record(const Exit& exit, u64 outcomes) {
  const Superblock& block = *exit.block;
  const bool ends_in_callout = (outcomes & kEndsInCallout) != 0;
  const u32 cycles_before = block.cycles_before(opening().position);
  const u64 paid = opening().outcome.paid;
  const u64 start = context_.engine.slice_end - context_.engine.budget - block.expected.cycles +
                    cycles_before - paid;
  const u32 worst_case = (ends_in_callout ? exit.spent : block.expected).cycles - cycles_before;

  // Its first version is the one before the present, which can never be that of a state again.
  Stretch& stretch = *std::pmr::polymorphic_allocator<>(&memory_).new_object<Stretch>(Stretch{
      .state = context_.engine.timing_state - (u64{1} << 32), .outcomes = outcomes, .exit = &exit});
  stretch.other = std::exchange(bucket_of(exit, outcomes), &stretch);
  stretch.older = std::exchange(exit.block->stretches, &stretch);
  ++stretches_;
  Pipeline pipeline = restore_opening(start);
  std::vector<u64>& counts = memories_.counts();
  counts_before_ = counts;
  look_ups_.clear();
  memories_.look_ups = &look_ups_;
  Totals totals{.cycles = start};
  replay(exit, outcomes, pipeline, totals);
  memories_.look_ups = nullptr;

  stretch.next_state = take_opening(pipeline, ends_in_callout ? exit.steps() : 0, totals.cycles);
  stretch.refund = static_cast<i64>(worst_case + paid - (totals.cycles - start));
  stretch.fetches = FetchPattern(look_ups_, memories_.cache(), memory_);
  other_counts_.clear();
  Totals& run = context_.hart.totals;
  for (std::size_t event = 0; event < kEventCount; ++event) {
    if (totals.events[event] <= worst_case) {
      stretch.events.lanes[event] = static_cast<u16>(totals.events[event]);
    } else {
      other_counts_.emplace_back(&run.events[event], totals.events[event]);
    }
  }
  count(stretch, run.wait_cycles, totals.wait_cycles, worst_case);
  for (std::size_t i = 0; i < counts.size(); ++i) {
    const u64 amount = std::exchange(counts[i], counts_before_[i]) - counts_before_[i];
    count(stretch, counts[i], amount, worst_case);
  }
  stretch.other_counts = copy_into(memory_, other_counts_);
  return stretch;
}

// The first few counts beside the core's events get a lane of those, which costs nothing to add. A
// lane cannot overflow in a slice as long as no stretch adds more than its worst case in cycles.
void Retimer::count(Stretch& stretch, u64& total, u64 amount, u64 limit) {
  if (amount == 0) return;
  const std::size_t spare = std::ranges::find(lane_totals_, &total) - lane_totals_.begin();
  if (spare == kSpareLanes || amount > limit) {
    other_counts_.emplace_back(&total, amount);
    return;
  }
  if (spare == lane_totals_.size()) lane_totals_.push_back(&total);
  stretch.events.lanes[kEventCount + spare] = static_cast<u16>(amount);
}

// Does the timing of what the slow path would have done.
void Retimer::replay(const Exit& exit, u64 outcomes, Pipeline& pipeline, Totals& totals) {
  const std::vector<Step>& steps = exit.block->steps;
  const Opening& first = opening();
  for (std::size_t position = first.position; position < exit.steps(); ++position) {
    const Step& step = steps[position];
    front_end_.begin(step.in, step.pc, pipeline, totals);
    const bool had_callout = position == first.position && first.outcome.is_known;
    totals.cycles +=
        replay_work(step.in, had_callout ? first.outcome : outcome_of(step, outcomes), totals);
    const bool branch_taken = &exit == step.taken.get() && step.in.kind() == Kind::Branch;
    context_.hart.timing.charge(step.in, step.pc, branch_taken, pipeline, totals);
    if (branch_taken || is_jump(step.in)) front_end_.abandon_path(totals.cycles);
  }
  if ((outcomes & kEndsInCallout) != 0) {
    front_end_.begin(steps[exit.steps()].in, exit.pc, pipeline, totals);
  }
}

// For a step that had no callout.
Retimer::Outcome Retimer::outcome_of(const Step& step, u64 outcomes) const {
  if (step.in.kind() == Kind::Divide) {
    return {.stall = static_cast<u32>(outcomes >> step.stall_bit) % (1U << kDivisionStallBits)};
  }
  if (!accesses_memory(step.in)) return {};
  const bool is_elsewhere = step.other_window != 0 && (outcomes >> step.window_bit & 1) != 0;
  const u32 second_word = step.is_often_misaligned ? outcomes >> step.stall_bit & 1 : 0;
  const Window& window =
      is_elsewhere ? context_.windows.others()[step.other_window - 1] : context_.windows.ram();
  return {memories_.data_demand(window.addresses.base, 0, 1 + second_word), second_word};
}

// Returns the instruction's stall.
u64 Retimer::replay_work(const Instruction& in, const Outcome& outcome, Totals& totals) {
  u64 wait = 0;
  if (accesses_memory(in)) {
    const i64 request = front_end_.state().started;
    wait = front_end_.move_data(outcome.demand, request);
    if (in.kind() == Kind::Amo) wait += front_end_.move_data(outcome.demand, request + wait + 1);
  } else if (in.kind() == Kind::Offload) {
    wait = front_end_.offload(outcome.demand, outcome.stall);
    totals.wait_cycles += outcome.stall;
  }
  totals.wait_cycles += wait;
  return wait + outcome.stall;
}

u32 Retimer::take_opening(Pipeline pipeline, u8 position, u64 now) {
  scratch_.front_end = front_end_.state();
  scratch_.pipeline = std::bit_cast<u32>(pipeline);
  scratch_.position = position;
  scratch_.outcome = {};
  scratch_.ports = memories_.ports();
  scratch_.front_end.rebase(-static_cast<i64>(now), scratch_.ports);
  return number_of(scratch_);
}

std::size_t Retimer::Hash::operator()(const Opening& opening) const {
  const FrontEnd::State& state = opening.front_end;
  u64 hash = state.prefetcher.hash();
  for (const u64 part : std::initializer_list<u64>{opening.pipeline, opening.outcome.paid,
                                                   static_cast<u64>(state.started)}) {
    hash = hash * kHashFactor + part;
  }
  return hash;
}

u32 Retimer::number_of(const Opening& opening) {
  const auto [entry, is_new] = numbers_.try_emplace(opening, openings_.size());
  if (is_new) openings_.push_back({&entry->first});
  return entry->second;
}

Pipeline Retimer::restore_opening(u64 now) {
  front_end_.state() = opening().front_end;
  memories_.ports() = opening().ports;
  front_end_.state().rebase(static_cast<i64>(now), memories_.ports());
  return std::bit_cast<Pipeline>(opening().pipeline);
}

// A later exit may get the address of one of its exits.
void Retimer::forget(const Superblock& block) {
  for (Stretch* stretch = block.stretches; stretch != nullptr; stretch = stretch->older) {
    stretch->exit = nullptr;
  }
}

void Retimer::clear() {
  numbers_.clear();
  openings_.clear();
  if (stretches_ != 0) std::fill_n(buckets_.data(), std::size_t{1} << kBucketBits, nullptr);
  memory_.release();
  stretches_ = 0;
  lane_totals_.clear();
  first_version_ = memories_.cache().version();
}

}  // namespace pqvp::core

#include "models/core/profile/profiler.hpp"

namespace pqvp::core {
namespace {

void charge(Cost& cost, const Exit& from, const Exit& to, u64 times) {
  cost.cycles += times * (to.spent.cycles - from.spent.cycles);
  cost.instructions += times;
}

}  // namespace

Cost Profiler::now() const {
  const Totals& totals = context_.hart.totals;
  return {totals.cycles, totals.events[kRetired], totals.sleep_cycles, misses_,
          context_.front_end != nullptr ? context_.front_end->memories().cache_misses() : 0};
}

// Skips the misses since the hart last ran, which DMA caused. The cache may also have switched to
// or from its RTL meanwhile.
void Profiler::skip_misses() {
  const DirectWindow* const cache = context_.windows.ram().direct;
  refills_ = cache != nullptr ? cache->refills : nullptr;
  refills_seen_ = refills_ != nullptr ? *refills_ : 0;
}

u64 Profiler::take_misses() {
  const u64 misses = refills_ != nullptr ? *refills_ - std::exchange(refills_seen_, *refills_) : 0;
  misses_ += misses;
  return misses;
}

void Profiler::begin_step() {
  skip_misses();
  step_start_ = now();
}

void Profiler::end_step(u32 pc) {
  take_misses();
  profile_.at(pc) += now() - step_start_;
}

void Profiler::jumped(const Instruction& in, u32 pc) {
  if (in.kind() == Kind::Mret) return profile_.left_handler(now());
  Profile::Site site(in, pc);
  profile_.jumped(site, context_.hart.pc, now());
}

void Profiler::trapped(u32 pc) {
  take_misses();
  Profile::Site site(pc);
  profile_.jumped(site, context_.hart.pc, now());
}

void Profiler::prepare(Superblock& block) {
  for (std::size_t position = 0; position < block.steps.size(); ++position) {
    Superblock::Step& step = block.steps[position];
    const Instruction& in = step.in;
    const bool may_call =
        in.kind() == Kind::Jal && (in.rd != 0 || profile_.starts_function(step.before.pc + in.imm));
    if (!may_call && in.kind() != Kind::Jalr) continue;
    const Tally& spent = block.before(position + 1).spent;
    step.site = static_cast<u32>(sites_.size());
    sites_.push_back({{in, step.before.pc},
                      i64{block.expected.cycles} - spent.cycles,
                      (block.expected.events - spent.events)[kRetired]});
  }
}

u32 Profiler::note_stall(u32 stall, u32 pc, Context& context) {
  if (stall == 0) return 0;
  context.profiler->profile_.at(pc) += {.cycles = stall, .misses = context.profiler->take_misses()};
  return stall;
}

u32 Profiler::note_jump(u32 target, u32 site, Context& context) {
  Profiler& self = *context.profiler;
  EngineSite& jump = self.sites_[site];
  Cost now = self.now();
  now.cycles = context.engine.slice_end - context.engine.budget_at_request - jump.cycles_to_come;
  now.instructions +=
      static_cast<u16>(context.engine.slice_events[kRetired] - jump.instructions_to_come);
  self.profile_.jumped(jump.site, target, now);
  return target;
}

void Profiler::collect(const Superblock& block) {
  // Translated code does not count the exit by which a superblock loops.
  u64 uncounted = block.entries - block.end.count;
  for (const Superblock::Step& step : block.steps)
    uncounted -= step.before.count + step.taken.count;
  const auto count_of = [&](const Exit& exit) {
    return exit.count + (block.is_plain_loop(exit) ? std::exchange(uncounted, 0) : 0);
  };

  u64 going_on = count_of(block.end);
  const Exit* next = &block.end;
  for (std::size_t position = block.steps.size(); position-- > 0;) {
    const Superblock::Step& step = block.steps[position];
    const u64 taken = count_of(step.taken);
    if (going_on + taken != 0) {
      Cost& cost = profile_.at(step.before.pc);
      charge(cost, step.before, *next, going_on);
      charge(cost, step.before, step.taken, taken);
    }
    going_on += taken + step.before.count;
    next = &step.before;
  }
}

const Profile& Profiler::finish() {
  profile_.finish(now());
  return profile_;
}

}  // namespace pqvp::core

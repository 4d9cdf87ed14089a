#include "models/core/profile/profiler.hpp"

namespace pqvp::core {
namespace {

void charge(Cost& cost, u32 cycles, u64 times) {
  cost.cycles += times * cycles;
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
  for (Step& step : block.steps) {
    const Instruction& in = step.in;
    const bool may_call =
        in.kind() == Kind::Jal && (in.rd != 0 || profile_.starts_function(step.pc + in.imm));
    if (!may_call && in.kind() != Kind::Jalr) continue;
    step.site = static_cast<u32>(sites_.size());
    sites_.push_back({{in, step.pc},
                      i64{block.expected.cycles} - block.cycles_before(step.position + 1),
                      static_cast<u16>(block.steps.size() - step.position - 1)});
  }
}

void Profiler::note_stall(u32 pc, u32 stall) {
  if (stall != 0) profile_.at(pc) += {.cycles = stall, .misses = take_misses()};
}

u32 Profiler::note_jump(u32 target, u32 site, Context& context) {
  Profiler& self = *context.profiler;
  EngineSite& jump = self.sites_[site];
  Cost now = self.now();
  now.cycles = context.engine.slice_end - context.engine.budget - jump.cycles_to_come;
  now.instructions +=
      static_cast<u16>(context.engine.slice_events[kRetired] - jump.instructions_to_come);
  self.profile_.jumped(jump.site, target, now);
  return target;
}

void Profiler::collect(const Superblock& block) {
  block.for_each_counted_step([&](const Step& step, u64 going_on, u64 taken) {
    Cost& cost = profile_.at(step.pc);
    charge(cost, block.cycles_before(step.position + 1) - step.cycles, going_on);
    if (taken != 0) charge(cost, step.taken->spent.cycles - step.cycles, taken);
  });
}

const Profile& Profiler::finish() {
  profile_.finish(now());
  return profile_;
}

}  // namespace pqvp::core

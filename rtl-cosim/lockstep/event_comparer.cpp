#include "rtl-cosim/lockstep/event_comparer.hpp"

namespace pqvp {
namespace {

// The buses differ in the cycle of an access at which RTL samples or changes a register.
constexpr u64 kBusCycles = 2;
// Without a tolerance to stop it, a model with a periodic event would catch up for ever.
constexpr u64 kMaxEventsAhead = 1 << 22;
constexpr u64 kSettlingCycles = 4;
constexpr u64 kUnlimited = kNever / 2;

}  // namespace

u64 EventComparer::slack(u64 cycle) const {
  if (!sides_.rules.compares_cycles) return kUnlimited;
  const u64 length = cycle - std::min(cycle, job_start_.value_or(cycle));
  return kBusCycles + tolerance_.cycles + length * tolerance_.percent / 100 + dma_.waited() +
         gained_cycles;
}

template <class Differ>
void EventComparer::catch_up(u64 cycle, Differ differ) {
  const u64 last = cycle + slack(cycle);
  for (u64 events = 0; events < kMaxEventsAhead && model_event() <= last && differ(); ++events) {
    model_time_->advance(model_event());
  }
}

void EventComparer::advance(u64 cycle) {
  // Only an interrupt or DMA can show between accesses.
  for (u64 due = next_event(); due < cycle && needs_every_cycle(); due = next_event()) {
    rtl_time_.advance(due);
    observe(due);
  }
  rtl_time_.advance(cycle);
  observe(cycle);
}

void EventComparer::observe(u64 cycle) {
  if (model_time_ == nullptr) return;
  const u64 allowed = slack(cycle);
  while (cycle > allowed && model_event() < cycle - allowed) model_time_->advance(model_event());

  if (!rtl_.busy()) catch_up(cycle, [this] { return model_.busy(); });
  if (!rtl_.busy() && model_.busy()) sides_.differ("the job" + advice(), "is idle", "is busy");
  const auto lines_differ = [&] {
    return cycle >= settled_at_ && rtl_.interrupt() != model_.interrupt();
  };
  if (lines_differ()) catch_up(cycle, lines_differ);
  if (lines_differ())
    sides_.differ("the interrupt" + advice(), rtl_.interrupt(), model_.interrupt());

  if (model_.busy()) return;
  if (!rtl_.busy() || rtl_.runs_freely()) dma_.check();
  if (rtl_.busy()) return;
  job_start_.reset();
  gained_cycles = 0;
}

void EventComparer::prepare_model(Access access, u32 address, std::span<const u8> rtl_data,
                                  u64 cycle) {
  if (access == Access::Read) {
    catch_up(cycle, [&] { return !sides_.model_would_load(address, rtl_data); });
  } else if (sides_.rules.compares_cycles) {
    // What is due has most likely happened, and this write may start the next job.
    catch_up(cycle, [&] { return model_event() + dma_.waited() + kBusCycles <= cycle; });
  }
  was_idle_ = !model_.busy();
}

void EventComparer::follow_access(u64 cycle) {
  if (was_idle_ && model_.busy()) job_start_ = cycle;
  // The RTL's line may take a few cycles to follow a register.
  if (rtl_.interrupt() != model_.interrupt()) settled_at_ = cycle + kSettlingCycles;
}

std::string EventComparer::advice() const {
  if (!sides_.rules.compares_cycles || !job_start_) return "";
  return fmt::format(
      " (in a job from cycle {}; if only its length is off, see job_tolerance or --ignore-cycles)",
      *job_start_);
}

}  // namespace pqvp

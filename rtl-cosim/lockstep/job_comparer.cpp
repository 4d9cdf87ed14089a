#include "rtl-cosim/lockstep/job_comparer.hpp"

namespace pqvp {
namespace {

// How far the model stays behind, so that it never asks for what the RTL has yet to do.
constexpr std::size_t kLagWrites = 256;

}  // namespace

void JobComparer::advance(u64 cycle) {
  for (u64 due = next_event(); due <= cycle && due != kNever; due = next_event()) {
    rtl_.worker()->advance(due);
    while (dma_.backlog(Access::Write) > kLagWrites) step_model();
    if (follow_end(due)) compare_sidebands(due);
  }
  rtl_.worker()->advance(cycle);
}

// A read that was stalled may already have seen the end of the job.
void JobComparer::prepare_model(Access access, u32 address, std::span<const u8> rtl_data,
                                u64 cycle) {
  if (access == Access::Read && !rtl_.busy() && !sides_.model_would_load(address, rtl_data)) {
    follow_end(cycle);
  }
}

void JobComparer::follow_access(u64 cycle) {
  follow_end(cycle);
  compare_sidebands(cycle);
}

void JobComparer::step_model() {
  if (!model_.busy()) dma_.check_no_backlog(Access::Write);
  model_time_ = model_.worker()->next_event();
  model_.worker()->advance(model_time_);
}

bool JobComparer::follow_end(u64 cycle) {
  if (!job_start_ || rtl_.busy()) return false;
  while (model_.busy() || dma_.backlog(Access::Write) != 0) step_model();
  dma_.forget_backlog(Access::Read);  // The RTL may have read ahead.

  const u64 rtl = cycle - *job_start_ + gained_cycles;
  const u64 model = model_time_ - *job_start_;
  job_start_.reset();
  if (sides_.rules.compares_cycles && !tolerance_.allows(rtl, model)) {
    sides_.differ(fmt::format("the job's cycle count (by over {}%; --ignore-cycles allows that)",
                              tolerance_.percent),
                  rtl, model);
  }
  return true;
}

void JobComparer::abandon_job() {
  job_start_.reset();
  dma_.forget_backlog(Access::Read);
  dma_.forget_backlog(Access::Write);
}

void JobComparer::compare_sidebands(u64 cycle) {
  if (rtl_.busy() != model_.busy()) sides_.differ("busy", rtl_.busy(), model_.busy());
  if (rtl_.interrupt() != model_.interrupt()) {
    sides_.differ("the interrupt", rtl_.interrupt(), model_.interrupt());
  }
  if (!rtl_.busy() || job_start_) return;
  job_start_ = cycle;
  gained_cycles = 0;
}

}  // namespace pqvp

#include "rtl-cosim/lockstep/worker_lockstep.hpp"

#include "rtl-cosim/lockstep/difference.hpp"

namespace pqvp {
namespace {

// How far the model stays behind, so that it never asks for what the RTL has yet to do.
constexpr std::size_t kLagWrites = 256;
// Beside 1%, which of a very short job is less than a cycle.
constexpr u64 kSlackCycles = 2;

}  // namespace

WorkerLockstep::WorkerLockstep(std::string block, Block& rtl, Block& model, bool compares_cycles,
                               RamReplay& dma)
    : block_(std::move(block)),
      rtl_(rtl),
      model_(model),
      compares_cycles_(compares_cycles),
      dma_(dma) {}

void WorkerLockstep::advance(u64 cycle) {
  for (u64 due = next_event(); due <= cycle && due != kNever; due = next_event()) {
    rtl_.worker()->advance(due);
    while (dma_.backlog(Access::Write) > kLagWrites) step_model();
    if (follow_end(due)) compare_sidebands(due);
  }
  rtl_.worker()->advance(cycle);
}

void WorkerLockstep::step_model() {
  if (!model_.busy()) dma_.check_no_backlog(Access::Write);
  model_time_ = model_.worker()->next_event();
  model_.worker()->advance(model_time_);
}

bool WorkerLockstep::follow_end(u64 cycle) {
  if (!job_start_ || rtl_.busy()) return false;
  while (model_.busy() || dma_.backlog(Access::Write) != 0) step_model();
  dma_.forget_backlog(Access::Read);  // The RTL may have read ahead.

  const u64 rtl = cycle - *job_start_;
  const u64 model = model_time_ - *job_start_;
  job_start_.reset();
  if (compares_cycles_ && std::max(rtl, model) - std::min(rtl, model) > rtl / 100 + kSlackCycles) {
    report_difference(block_, "the job's cycle count (by over 1%; --ignore-cycles allows that)",
                      rtl, model);
  }
  return true;
}

void WorkerLockstep::compare_sidebands(u64 cycle) {
  if (rtl_.busy() != model_.busy()) report_difference(block_, "busy", rtl_.busy(), model_.busy());
  if (rtl_.interrupt() != model_.interrupt()) {
    report_difference(block_, "the interrupt", rtl_.interrupt(), model_.interrupt());
  }
  if (rtl_.busy() && !job_start_) job_start_ = cycle;
}

}  // namespace pqvp

#include "rtl-cosim/worker_lockstep.hpp"

#include "rtl-cosim/difference.hpp"

namespace pqvp {
namespace {

// How far the model stays behind, so that it never asks for what the RTL has yet to do.
constexpr std::size_t kLagWrites = 256;
// Beside 1%, which of a very short job is less than a cycle.
constexpr u64 kSlackCycles = 2;

std::string describe(Access access, u32 address, std::size_t size) {
  return fmt::format("{} {} bytes at {:#010x}", access == Access::Read ? "reads" : "writes", size,
                     address);
}

}  // namespace

WorkerLockstep::WorkerLockstep(std::string block, Block& rtl, Block& model, bool compares_cycles)
    : block_(std::move(block)), rtl_(rtl), model_(model), compares_cycles_(compares_cycles) {}

void WorkerLockstep::attach(RamPort& ram) {
  ram_ = &ram;
  rtl_.worker()->attach(rtl_port_);
  model_.worker()->attach(model_port_);
}

void WorkerLockstep::advance(u64 cycle) {
  for (u64 due = next_event(); due <= cycle && due != kNever; due = next_event()) {
    rtl_.worker()->advance(due);
    while (writes_.size() > kLagWrites) step_model();
    if (follow_end(due)) compare_sidebands(due);
  }
  rtl_.worker()->advance(cycle);
}

void WorkerLockstep::step_model() {
  if (!model_.busy()) {
    const Transfer& extra = writes_.front();
    report_difference(block_, "the DMA", describe(Access::Write, extra.address, extra.size),
                      "has ended its job");
  }
  model_time_ = model_.worker()->next_event();
  model_.worker()->advance(model_time_);
}

bool WorkerLockstep::follow_end(u64 cycle) {
  if (!job_start_ || rtl_.busy()) return false;
  while (model_.busy() || !writes_.empty()) step_model();
  reads_.clear();  // The RTL may have read ahead.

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

u32 WorkerLockstep::perform(Access access, u32 address, std::span<u8> data) {
  Transfer done{address, ram_->transfer(access, address, data), static_cast<u32>(data.size()), {}};
  std::ranges::copy(data, done.bytes.begin());
  log_of(access).push_back(done);
  return done.wait;
}

u32 WorkerLockstep::replay(Access access, u32 address, std::span<u8> data) {
  std::deque<Transfer>& log = log_of(access);
  if (log.empty() || log.front().address != address || log.front().size != data.size()) {
    report_difference(
        block_, "the DMA",
        log.empty() ? "does no more" : describe(access, log.front().address, log.front().size),
        describe(access, address, data.size()));
  }
  const Transfer rtl = log.front();
  log.pop_front();
  ++compared_;
  const auto bytes = std::span(rtl.bytes).first(rtl.size);
  if (access == Access::Read) std::ranges::copy(bytes, data.begin());
  compare_bytes(block_, "written", address, bytes, data);
  return rtl.wait;
}

}  // namespace pqvp

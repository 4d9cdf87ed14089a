#include "rtl-cosim/harness/own_clock.hpp"

namespace pqvp {

OwnClock::OwnClock(std::unique_ptr<RtlInstance> rtl, CosimOptions options)
    : options_(std::move(options)), rtl_(std::move(rtl)) {}

void OwnClock::start() {
  rtl_->release_reset();
  if (drains_after_reset) {
    rtl_->output<u8, 1>("busy_o");
    drain();
  }
  rtl_->cycle = 0;
  stay_awake();
  if (options_.wave_window == nullptr) return;
  wave_window_ = *options_.wave_window;
  wave_window_.cycle = &rtl_->cycle;
  rtl_->record_waves({.wave_window = &wave_window_, .wave_file = options_.wave_file});
}

void OwnClock::reset() {
  const u64 cycle = now();
  reset_bus();
  rtl_->pulse_reset();
  if (drains_after_reset) drain();
  skip_to(cycle);
  stay_awake();
}

void OwnClock::idle_until(u64 cycle) {
  clock_until("is still busy", [&] { return now() >= cycle || !has_work(); });
}

void OwnClock::run_until(u64 cycle) {
  follow_region();
  while (now() < cycle && has_work()) {
    const bool was_busy = busy_ != 0;
    clock();
    if (was_busy) stay_awake();
  }
}

void OwnClock::skip_to(u64 cycle) {
  rtl_->cycle = cycle;
  awake_until_ = 0;
  follow_region();
}

void OwnClock::follow_region() {
  if (options_.wave_window != nullptr) wave_window_.in_region = options_.wave_window->in_region;
}

}  // namespace pqvp

#include "rtl-cosim/wave_recorder.hpp"

#include <algorithm>
#include <cstdio>
#include <exception>

namespace pqvp {

WaveRecorder::WaveRecorder(const plugin::Api& api, plugin::Instance& instance,
                           const WaveWindow& window, const std::filesystem::path& file)
    : api_(api), instance_(instance), window_(window), file_(file) {}

WaveRecorder::~WaveRecorder() {
  // A run that was refused has no waves to miss.
  if (!is_open_ && std::uncaught_exceptions() != 0) return;
  try {
    close();
  } catch (const std::exception& error) {
    std::fprintf(stderr, "pqvp: warning: %s\n", error.what());
  }
}

void WaveRecorder::before_edge() {
  const u64 cycle = std::max(*window_.cycle, next_cycle_);
  next_cycle_ = cycle + 1;
  in_cycle_ = true;
  edge_time_.reset();
  if (!window_.in_region || cycle < window_.first_cycle || cycle > window_.last_cycle) return;
  record(cycle * plugin::kTicksPerCycle);
  edge_time_ = cycle * plugin::kTicksPerCycle + plugin::kTicksPerCycle / 2;
}

void WaveRecorder::after_edge() {
  in_cycle_ = false;
  if (edge_time_) record(*edge_time_);
}

void WaveRecorder::cut_short() {
  if (!in_cycle_) before_edge();
}

void WaveRecorder::record(u64 time) {
  if (failure_ != nullptr) return;
  if (!is_open_) failure_ = api_.open_waves(&instance_, file_.draft().c_str());
  is_open_ = failure_ == nullptr;
  if (is_open_) failure_ = api_.record_waves(&instance_, time);
}

void WaveRecorder::close() {
  if (failure_ == nullptr && is_open_) failure_ = api_.close_waves(&instance_);
  if (failure_ != nullptr) file_.refuse(failure_);
  if (is_open_) return file_.publish();
  std::fprintf(stderr,
               "pqvp: warning: %s had no clock while waves were wanted, so %s is not written\n",
               instance_.block, file_.path().c_str());
}

}  // namespace pqvp

#include "rtl-cosim/buses/obi/transactor.hpp"

#include <fmt/format.h>

#include <limits>

#include "models/common/errors.hpp"
#include "rtl-cosim/harness/watchdog.hpp"

namespace pqvp::obi {
namespace {

constexpr u32 kStallStream = 96;

}  // namespace

ManagerPins request_for(Access access, u32 address, std::span<const u8> data) {
  const u32 first = address % kWordBytes;
  ManagerPins request{.req = true,
                      .addr = address,
                      .we = access == Access::Write,
                      .be = static_cast<u8>(((1U << data.size()) - 1) << first)};
  for (u32 i = 0; request.we && i < data.size(); ++i) {
    request.wdata |= u32{data[i]} << 8 * (first + i);
  }
  return request;
}

Transactor::Transactor(std::unique_ptr<RtlInstance> rtl, const std::string& port,
                       CosimOptions options)
    : options_(std::move(options)),
      rtl_(std::move(rtl)),
      port_(*rtl_, port),
      error_(rtl_->output<u8, 1>(port + "_err_o")),
      busy_(rtl_->output<u8, 1>("busy_o")),
      stalls_(options_.stall_seed, kStallStream) {}

void Transactor::start() {
  rtl_->release_reset();
  drain();
  now_ = 0;
  if (options_.wave_window == nullptr) return;
  wave_window_ = *options_.wave_window;
  wave_window_.cycle = &now_;
  rtl_->record_waves({.wave_window = &wave_window_, .wave_file = options_.wave_file});
}

bool Transactor::clock() {
  if (before_cycle) before_cycle();
  rtl_->settle();
  const bool granted = port_.check_cycle().gnt;
  rtl_->clock_edge();
  ++now_;
  return granted;
}

template <typename Condition>
void Transactor::clock_until(std::string_view complaint, Condition done) {
  Watchdog watchdog;
  const u64 first = now_;
  for (bool granted = false; !done(granted); granted = clock()) {
    if (!watchdog.expires()) continue;
    throw Mismatch(fmt::format("{}: the RTL hangs: it {} after {} cycles", rtl_->block(), complaint,
                               now_ - first));
  }
}

void Transactor::idle_until(u64 cycle) {
  clock_until("is still busy", [&](bool) { return now_ >= cycle || !has_work(); });
}

void Transactor::run_until(u64 cycle) {
  follow_region();
  while (now_ < cycle && has_work()) clock();
}

void Transactor::follow_region() {
  if (options_.wave_window != nullptr) wave_window_.in_region = options_.wave_window->in_region;
}

void Transactor::drain() { idle_until(std::numeric_limits<u64>::max()); }

void Transactor::finish() {
  drain();
  port_.check_drained();
}

void Transactor::reset() {
  port_.reset();
  rtl_->pulse_reset();
  drain();
}

// While stalled, drives a wrong address and data, to expose RTL that samples them without req.
void Transactor::stall_request(const ManagerPins& request) {
  while (stalls_()) {
    port_.drive({false, request.addr ^ 0x54, true, request.be, ~request.wdata});
    clock();
  }
}

std::optional<u32> Transactor::transfer(Access access, u32 address, std::span<u8> data, u64 cycle) {
  idle_until(cycle);
  // The RTL's clock lags if it went idle, and may lead after a drain or a stalled bus error.
  now_ = cycle;
  follow_region();

  const ManagerPins request = request_for(access, address, data);
  stall_request(request);
  const u64 requested = now_;
  port_.drive(request);
  clock_until("has not granted an access", [](bool granted) { return granted; });
  port_.drive({});
  // A response without waits is already on the pins; the next call clocks that cycle.
  clock_until("has not answered an access", [this](bool) { return port_.sample().rvalid; });

  if (error_ != 0) {
    if (now_ == requested + 1) return std::nullopt;
    throw Mismatch(fmt::format("{}: the RTL made the bus error at {:#010x} wait {} cycles, not 0",
                               rtl_->block(), address, now_ - requested - 1));
  }
  const u32 word = port_.sample().rdata >> 8 * (address % kWordBytes);
  for (u32 i = 0; !request.we && i < data.size(); ++i) data[i] = static_cast<u8>(word >> 8 * i);
  return static_cast<u32>(now_ - cycle - 1);
}

}  // namespace pqvp::obi

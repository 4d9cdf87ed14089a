#include "rtl-cosim/binding.hpp"

#include <fmt/core.h>
#include <pqvp/encodings/cache.h>

#include "models/cache/activity.hpp"
#include "models/common/errors.hpp"
#include "rtl-cosim/cache/backdoor.hpp"
#include "rtl-cosim/cache/harness.hpp"
#include "rtl-cosim/cvxif/transactor.hpp"
#include "rtl-cosim/rtl_data_cache.hpp"

namespace pqvp::cache {
namespace {

void check_limits(const RtlRequest& request, const Config& config) {
  request.require_default("associativity");
  request.require_at_most("line_size", kMaxLineBytes);
  request.require_at_most("lines_per_partition", kMaxRows);
  request.require_at_most("partitions", kMaxLanes / config.banks,
                          fmt::format("the RTL has up to {} lines in a row", kMaxLanes));
  for (const char* key : {"refill_cycles", "write_back_cycles"}) {
    request.require_at_least(
        key, shortest_transfer(config.line_size),
        fmt::format("the RTL moves a line of {} bytes over a 32-bit port", config.line_size));
  }
}

// No call can take longer than a slow ba.gfmul of the greatest size whose every visit misses.
u64 longest_instruction(const Config& config) {
  constexpr u64 kVisits = u64{CACHE_MAX_LINES} * CACHE_MAX_BITS * (2 * CACHE_MAX_BITS) * 3;
  return kVisits * (2 + config.refill_cycles + config.write_back_cycles);
}

class RtlCache final : public Block, private OffloadTarget, public RtlDataCache {
 public:
  RtlCache(std::unique_ptr<RtlInstance> rtl, const Config& config)
      : config_(config),
        rtl_(std::move(rtl)),
        harness_(*rtl_, config),
        transactor_(*rtl_, longest_instruction(config)),
        backdoor_(*rtl_, config) {
    harness_.refill.on_burst = [this](u32 /*address*/) { activity_.record_refill(); };
    harness_.evict.on_burst = [this](u32 address) {
      activity_.record_write_back();
      if (on_write_back) on_write_back(address);
    };
    harness_.on_slow_instruction = [this] { activity_.record_slow_instruction(*this); };
    run_until("is not ready", [this] { return harness_.ready(); });
  }

  OffloadTarget* offload_target() override { return this; }
  DataCache* data_cache() override { return this; }
  std::vector<u32> save_state() const override { return backdoor_.save_state(); }
  void load_state(std::span<const u32> state) override { backdoor_.load_state(state); }
  Counters counters() const override { return activity_.counters(); }
  void finish() override {
    transactor_.finish();
    harness_.check_drained();
  }

 private:
  OffloadResponse offload(const OffloadRequest& request) override {
    const OffloadResponse response = transactor_.offload(request);
    activity_.record(request, response);
    return response;
  }

  void attach(RamView ram) override {
    harness_.attach(ram);
    backdoor_.attach(ram);
  }
  u32 line_bytes() const override { return config_.line_size; }
  std::vector<u32> resident_lines() const override { return backdoor_.resident_lines(); }
  void publish() override { backdoor_.publish(); }
  void debug_transfer(Access access, u32 address, std::span<u8> data) override {
    backdoor_.transfer(access, address, data);
  }

  u32 transfer(Access access, u32 address, std::span<u8> data) override {
    const u32 first = address % obi::kWordBytes;
    obi::ManagerPins request{.req = true,
                             .addr = address,
                             .we = access == Access::Write,
                             .be = static_cast<u8>(((1U << data.size()) - 1) << first)};
    for (u32 i = 0; request.we && i < data.size(); ++i) {
      request.wdata |= u32{data[i]} << 8 * (first + i);
    }
    harness_.core.drive(request);
    u64 wait =
        run_until("has not granted an access", [this] { return harness_.last_cycle().core.gnt; }) -
        1;
    harness_.core.drive({});

    // The response is on the pins now, in the cycle that the next call will clock.
    const auto answered = [this] { return harness_.core.sample().rvalid; };
    if (!answered()) wait += run_until("has not answered an access", answered);
    const u32 word = harness_.core.sample().rdata;
    for (u32 i = 0; !request.we && i < data.size(); ++i) {
      data[i] = static_cast<u8>(word >> 8 * (first + i));
    }
    activity_.record_wait(wait);
    return static_cast<u32>(wait);
  }

  u64 write_back() override {
    harness_.request_write_back(true);
    const u64 cycles = run_until(
        "has not finished writing back", [this] { return harness_.last_cycle().write_back_done; },
        u64{config_.lines()} * config_.write_back_cycles);
    harness_.request_write_back(false);
    activity_.record_wait(cycles);
    return cycles;
  }

  // Runs at least one cycle, and returns how many.
  template <typename Condition>
  u64 run_until(std::string_view complaint, Condition done, u64 allowance = 0) {
    const u64 limit = cvxif::Transactor::kWatchdogCycles + allowance;
    for (u64 cycles = 1; cycles <= limit; ++cycles) {
      transactor_.idle_cycle();
      if (done()) return cycles;
    }
    throw Mismatch(fmt::format("cache: the RTL hangs: it {} after {} cycles", complaint, limit));
  }

  Config config_;
  std::unique_ptr<RtlInstance> rtl_;
  Harness harness_;
  cvxif::Transactor transactor_;  // Ends the reset, so it comes after the harness.
  Backdoor backdoor_;
  Activity activity_;
};

}  // namespace

std::unique_ptr<Block> bind_rtl(const RtlRequest& request) {
  const Config config(request.settings);
  check_limits(request, config);
  return std::make_unique<RtlCache>(request.load(), config);
}

}  // namespace pqvp::cache

#include "rtl-cosim/harness/binding.hpp"

#include <fmt/format.h>
#include <pqvp/encodings/cache.h>

#include "models/cache/activity.hpp"
#include "models/cache/command.hpp"
#include "models/common/errors.hpp"
#include "rtl-cosim/buses/cvxif/transactor.hpp"
#include "rtl-cosim/buses/obi/transactor.hpp"
#include "rtl-cosim/cache/backdoor.hpp"
#include "rtl-cosim/cache/harness.hpp"

namespace pqvp::cache {
namespace {

// Those of the arrays that STATE lists.
void check_geometry(const RtlRequest& request, const Config& config) {
  request.require_default("associativity");
  request.require_at_most("line_size", kMaxLineBytes);
  request.require_at_most("lines_per_partition", kMaxRows);
  request.require_at_most("partitions", kMaxLanes / config.banks,
                          fmt::format("the RTL has up to {} lines in a row", kMaxLanes));
}

void check_timing(const RtlRequest& request, const Config& config) {
  for (const char* key : {"hit_cycles", "step_cycles", "offload_cycles"}) {
    if (!request.options.is_users_rtl) request.require_default(key);
  }
  for (const char* key : {"refill_cycles", "write_back_cycles"}) {
    request.require_at_least(
        key, shortest_transfer(config.line_size),
        fmt::format("the RTL moves a line of {} bytes over a 32-bit port", config.line_size));
  }
}

// A bound on the lines that an instruction visits on the slow path, with elements of `m` bits.
u64 most_visits(u32 instruction, u64 m) {
  constexpr u64 kOperands = 3;
  if (bits(instruction, 6, 0) != CACHE_OPCODE_ARRAYS) return kOperands * CACHE_MAX_LINES;
  const u64 steps = std::max<u64>(2 * (m + 1) * (m + 1), 2 * CACHE_MAX_BITS);
  return kOperands * line_count_of(instruction) * steps;
}

enum StallStream : u32 { kOffloads = 32, kAccesses, kRefills, kEvictions };

class RtlCache final : public Block, private OffloadTarget, private MemoryTarget {
 public:
  RtlCache(std::unique_ptr<RtlInstance> rtl, const Config& config, const CosimOptions& options)
      : config_(config),
        rtl_(std::move(rtl)),
        harness_(*rtl_, config),
        transactor_(*rtl_, {options.stall_seed, kOffloads}),
        ram_(config.line_size),
        access_stalls_(options.stall_seed, kAccesses) {
    if (rtl_->has_state()) backdoor_.emplace(*rtl_, config, ram_);
    if (options.stall_seed) {
      harness_.refill.stall = Stalls(options.stall_seed, kRefills);
      harness_.evict.stall = Stalls(options.stall_seed, kEvictions);
    }
    harness_.refill.on_burst = [this](u32 /*address*/) {
      activity_.record_refill();
      watchdog_.saw_progress();
    };
    harness_.evict.on_burst = [this](u32 /*address*/) {
      activity_.record_write_back();
      watchdog_.saw_progress();
    };
    harness_.on_slow_instruction = [this] { activity_.record_slow_instruction(*this); };
    await_ready();
    // Waves start only now, because clearing the tags takes none of the platform's time.
    rtl_->record_waves(options);
  }

  OffloadTarget* offload_target() override { return this; }
  MemoryTarget* memory_target() override { return this; }
  void connect_memory(MemoryTarget& memory, AddressRange addresses) override {
    require_whole_lines(addresses, config_);
    harness_.connect(memory, addresses);
    ram_.connect(memory, addresses);
    window_.memory = ram_.direct();
    memory.on_window_change = [this] {
      ram_.refresh();
      window_.memory = ram_.direct();
      if (on_window_change) on_window_change();
    };
  }
  StateAccess state_access() const override {
    return backdoor_ ? StateAccess::Direct : StateAccess::None;
  }
  std::vector<u32> save_state() const override {
    return backdoor_ ? backdoor_->save_state() : std::vector<u32>();
  }
  void load_state(std::span<const u32> state) override {
    if (!backdoor_) return;
    backdoor_->load_state(state);
    format_ = {state[0], state[1]};
  }
  Footprint footprint_of_offload(const OffloadRequest& request) override {
    return footprint_of(request, format_, config_, ram_.addresses());
  }
  Counters counters() const override { return activity_.counters(); }
  void finish() override {
    if (!backdoor_) write_back_lines();
    transactor_.finish();
    harness_.check_drained();
    if (backdoor_) backdoor_->publish();
  }
  void reset() override {
    if (backdoor_) return;
    rtl_->pulse_reset();
    format_ = {};
    await_ready();
  }

 private:
  OffloadResponse offload(const OffloadRequest& request) override {
    expect_visits(most_visits(request.instruction, format_.width));
    OffloadResponse response = transactor_.offload(request, watchdog_);
    const std::optional<Operation> operation =
        response.accepted ? operation_of(request.instruction) : std::nullopt;
    if (operation == Operation::Configure) {
      format_ = {std::clamp<u32>(request.operands[0], 1, CACHE_MAX_BITS), request.operands[1]};
    } else if (operation && operation != Operation::Info) {
      activity_.record_lines(Command(*operation, request, format_, config_));
    }
    activity_.record(request, response);
    response.cycles += memory_wait();
    return response;
  }

  bool is_clocked() const override { return false; }
  DirectWindow* window() override { return &window_; }
  bool debug_transfer(Access access, u32 address, std::span<u8> data) override {
    if (backdoor_) return backdoor_->transfer(access, address, data);
    if (!ram_.addresses().contains(address, static_cast<u32>(data.size()))) return false;
    // Without STATE, only an ordinary access can find a line that the cache holds.
    if (is_empty_) return ram_.link().debug_transfer(access, address, data);
    return !transfer_range(access, address, data, 0).failed_at;
  }

  std::optional<u32> transfer(Access access, u32 address, std::span<u8> data,
                              u64 /*cycle*/) override {
    const u32 first = address % obi::kWordBytes;
    const obi::ManagerPins request = obi::pins_for({access, address, data});
    expect_visits(1);
    u64 wait = stall_request(request);
    harness_.core.drive(request);
    wait +=
        run_until("has not granted an access", [this] { return harness_.last_cycle().core.gnt; }) -
        1;
    harness_.core.drive({});

    // A response without waits is already on the pins; the next call clocks that cycle.
    const auto answered = [this] { return harness_.core.sample().rvalid; };
    if (!answered()) wait += run_until("has not answered an access", answered);
    const u32 word = harness_.core.sample().rdata;
    for (u32 i = 0; !request.we && i < data.size(); ++i) {
      data[i] = static_cast<u8>(word >> 8 * (first + i));
    }
    activity_.record_wait(wait);
    return static_cast<u32>(wait + memory_wait());
  }

  u64 write_back() override {
    const u64 cycles = write_back_lines();
    activity_.record_wait(cycles);
    return cycles + memory_wait();
  }

  void await_ready() {
    watchdog_ = rtl_->watchdog(config_.lines());
    run_until("is not ready", [this] { return harness_.ready(); });
    is_empty_ = true;
  }

  u64 write_back_lines() {
    expect_visits(config_.lines());
    harness_.request_write_back(true);
    const u64 cycles = run_until("has not finished writing back",
                                 [this] { return harness_.last_cycle().write_back_done; });
    harness_.request_write_back(false);
    return cycles;
  }

  u64 memory_wait() { return harness_.refill.take_wait() + harness_.evict.take_wait(); }

  // Each visit to a line takes two cycles, and may evict one line and refill another.
  void expect_visits(u64 visits) {
    is_empty_ = false;
    watchdog_ =
        rtl_->watchdog(2 * visits + config_.refill_cycles + config_.write_back_cycles, 2 * visits);
  }

  // While stalled, drives a wrong address and data to expose early sampling. Returns the cycles.
  u64 stall_request(const obi::ManagerPins& request) {
    u64 cycles = 0;
    for (; access_stalls_(); ++cycles) {
      harness_.core.drive({false, ~request.addr, true, request.be, ~request.wdata});
      transactor_.idle_cycle();
    }
    return cycles;
  }

  // Runs at least one cycle, and returns how many.
  template <typename Condition>
  u64 run_until(std::string_view complaint, Condition done) {
    for (u64 cycles = 1;; ++cycles) {
      transactor_.idle_cycle();
      if (done()) return cycles;
      if (watchdog_.expires()) rtl_->hang(fmt::format("it {}", complaint), cycles);
    }
  }

  Config config_;
  std::unique_ptr<RtlInstance> rtl_;
  Harness harness_;
  cvxif::Transactor transactor_;  // Ends the reset, so it comes after the harness.
  Backing ram_;
  std::optional<Backdoor> backdoor_;
  bool is_empty_ = true;
  Stalls access_stalls_;
  Watchdog watchdog_ = rtl_->watchdog();
  ArrayFormat format_;  // A copy, since the RTL may have no STATE.
  Activity activity_;
  DirectWindow window_{.kind = DirectWindow::Kind::FetchOnly,
                       .line_shift = static_cast<u32>(std::countr_zero(config_.line_size)),
                       .refills = &activity_.refills()};
};

}  // namespace

std::unique_ptr<Block> bind_rtl(const RtlRequest& request) {
  const Config config(request.settings);
  std::unique_ptr<RtlInstance> rtl = request.load();
  if (rtl->has_state()) check_geometry(request, config);
  check_timing(request, config);
  return std::make_unique<RtlCache>(std::move(rtl), config, request.options);
}

}  // namespace pqvp::cache

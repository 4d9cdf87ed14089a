#include "rtl-cosim/harness/binding.hpp"

#include <fmt/format.h>
#include <pqvp/encodings/mckeycutter.h>

#include <array>
#include <utility>

#include "models/common/errors.hpp"
#include "models/mckeycutter/activity.hpp"
#include "rtl-cosim/buses/obi/dma_responder.hpp"
#include "rtl-cosim/buses/obi/transactor.hpp"
#include "rtl-cosim/harness/watchdog.hpp"

namespace pqvp::mckeycutter {
namespace {

constexpr u32 kStateWords = (MCKEYCUTTER_REG_ATTEMPTS - MCKEYCUTTER_REG_STATUS) / 4 + 1;

// Bounds for the watchdog, valid for every set. Only one key in 10^18 needs more attempts.
constexpr u32 kMostAttempts = 128;
constexpr u64 kMostRows = 1664;
constexpr u64 kMostBytesPerKey = 1'400'000;

// A generous bound on part A and two eliminations of the left square, when the pins are idle.
u64 longest_silence(u32 array_size) {
  const u64 blocks = kMostRows / array_size + 2;
  return 2 * blocks * blocks * kMostRows;
}

class RtlMckeycutter final : public Block,
                             private MemoryTarget,
                             private Worker,
                             private ClockListener {
 public:
  RtlMckeycutter(std::unique_ptr<RtlInstance> rtl, u32 array_size, const CosimOptions& options)
      : transactor_(std::move(rtl), "core", options),
        rtl_(transactor_.rtl()),
        dma_(rtl_, "dma"),
        ram_base_(rtl_.input<u32>("ram_base_i")),
        ram_size_(rtl_.input<u32>("ram_size_i")),
        busy_(rtl_.output<u8, 1>("busy_o")),
        interrupt_(rtl_.output<u8, 1>("irq_o")),
        attempt_(rtl_.optional_output<u8, 1>("attempt_o")),
        row_taken_(rtl_.optional_output<u8, 1>("row_taken_o")),
        longest_silence_(longest_silence(array_size)) {
    rtl_.output<u8, 1>("core_err_o");
    if (rtl_.has_state() && rtl_.state_words() != kStateWords) {
      rtl_.refuse(fmt::format("its STATE has {} words, not {}", rtl_.state_words(), kStateWords));
    }
    transactor_.before_cycle = [this] { dma_.drive(transactor_.now()); };
    rtl_.listen(*this);
    transactor_.start();
  }

  MemoryTarget* memory_target() override { return this; }
  Worker* worker() override { return this; }
  bool interrupt() const override { return interrupt_ != 0; }
  bool busy() const override { return busy_ != 0; }
  Counters counters() const override { return activity_.counters(); }
  std::string rejection_reason() const override { return std::string(refusal_); }
  StateAccess state_access() const override { return rtl_.state_access(); }
  std::vector<u32> save_state() const override { return rtl_.save_state(); }

  void load_state(std::span<const u32> state) override {
    rtl_.load_state(state);
    rtl_.settle();
  }

  void finish() override {
    if (busy()) return;
    transactor_.finish();
    dma_.check_drained();
  }

  void reset() override {
    job_.reset();
    ended_job_.reset();
    registers_ = {};
    dma_.reset();
    transactor_.reset();
  }

 private:
  void connect_memory(MemoryTarget& memory, AddressRange addresses) override {
    dma_.connect(memory, addresses);
    ram_base_ = addresses.base;
    ram_size_ = addresses.size;
  }

  u64 next_event() const override { return busy() ? transactor_.now() + 1 : kNever; }
  void advance(u64 cycle) override {
    transactor_.run_until(cycle);
    count_ended_job();
  }

  std::optional<u32> transfer(Access access, u32 address, std::span<u8> data, u64 cycle) override {
    advance(cycle);
    last_written_ = WordRequest(access, address, data).data;
    if (access == Access::Write && address == MCKEYCUTTER_BASE + MCKEYCUTTER_REG_COMMAND) {
      read_registers();
    }
    const std::optional<u32> wait = transactor_.transfer(access, address, data, cycle);
    if (!wait) refusal_ = kRefusedAccess;
    count_ended_job();
    return wait;
  }

  // Debug writes are refused, since one could start a job and that takes time.
  bool debug_transfer(Access access, u32 address, std::span<u8> data) override {
    u32 offset = address - MCKEYCUTTER_BASE;
    if (access == Access::Write || offset + u64{data.size()} > MCKEYCUTTER_BYTES) return false;
    read_registers();
    for (u8& byte : data) {
      byte = static_cast<u8>(peek(offset & ~3U) >> 8 * (offset % 4));
      ++offset;
    }
    return true;
  }

  // Without STATE, they are read through the port, which is free only between jobs.
  void read_registers() {
    if (rtl_.has_state() || busy()) return;
    transactor_.transfer_untimed(Access::Read, MCKEYCUTTER_BASE + MCKEYCUTTER_REG_STATUS,
                                 {reinterpret_cast<u8*>(registers_.data()), sizeof registers_});
  }

  u32 peek(u32 offset) const {
    const u32 index = (offset - MCKEYCUTTER_REG_STATUS) / 4;
    if (index >= kStateWords) return 0;
    return rtl_.has_state() ? rtl_.save_state()[index] : registers_[index];
  }

  void before_edge() override {
    const bool granted = dma_.check_cycle();
    if (!job_) return;
    ++job_->cycles;
    if (attempt_ != 0 && attempts_left_-- == 0) hang("it goes on making attempts");
    if (granted || attempt_ != 0 || row_taken_ != 0) watchdog_.saw_progress();
    if (!dma_.is_waiting() && watchdog_.expires()) hang("its job has not ended");
  }

  void after_edge() override {
    if (busy() && !job_) begin_job();
    if (!busy() && job_) end_job();
  }

  void begin_job() {
    job_ = {.command = last_written_, .words = peek(MCKEYCUTTER_REG_COUNT)};
    earlier_writes_ = dma_.writes();
    const bool batch = (job_->command & ~MCKEYCUTTER_COMMAND_MEASURE) == MCKEYCUTTER_COMMAND_BATCH;
    attempts_left_ = batch ? peek(MCKEYCUTTER_REG_SEEDS) : kMostAttempts;
    // Without attempt_o, failed attempts show on no pin.
    const u64 silent_attempts = rtl_.has_port("attempt_o") ? 1 : std::max(attempts_left_, 1U);
    const u64 bytes =
        (batch ? job_->words : 1) * kMostBytesPerKey + u64{attempts_left_} * MCKEYCUTTER_SEED_BYTES;
    watchdog_ = rtl_.watchdog(longest_silence_ * silent_attempts, bytes);
  }

  void end_job() {
    dma_.check_drained();
    job_->dma_writes = dma_.writes() - earlier_writes_;
    ended_job_ = std::exchange(job_, std::nullopt);
    if (rtl_.has_state()) count_ended_job();
  }

  void count_ended_job() {
    if (!ended_job_) return;
    JobRecord job = *std::exchange(ended_job_, std::nullopt);
    read_registers();
    job.keys = peek(MCKEYCUTTER_REG_KEYS);
    job.attempts = peek(MCKEYCUTTER_REG_ATTEMPTS);
    activity_.record(job);
  }

  [[noreturn]] void hang(std::string_view what) const { rtl_.hang(what, job_->cycles); }

  obi::Transactor transactor_;
  RtlInstance& rtl_;
  obi::DmaResponder dma_;
  u32& ram_base_;
  u32& ram_size_;
  const u8& busy_;
  const u8& interrupt_;
  const u8& attempt_;
  const u8& row_taken_;
  u64 longest_silence_;

  u32 last_written_ = 0;  // When busy_o rises, this is the command.
  std::string_view refusal_;
  std::optional<JobRecord> job_;
  std::optional<JobRecord> ended_job_;
  std::array<u32, kStateWords> registers_{};
  u64 earlier_writes_ = 0;
  u32 attempts_left_ = 0;
  Watchdog watchdog_ = rtl_.watchdog();
  Activity activity_;
};

// The setting `key` must be the parameter that the plug-in shows on the pin KEY_o, if it has that.
u32 require_parameter(const RtlRequest& request, RtlInstance& rtl, const std::string& key,
                      std::string_view parameter) {
  const auto wanted = static_cast<u32>(request.value_of(key));
  const u32 built = rtl.has_port(key + "_o") ? rtl.output<u16, 9>(key + "_o") : wanted;
  if (wanted == built) return built;
  rtl.refuse(
      fmt::format("{0}.{1} is {2}, but it was built for {3}; use --set {0}.{1}={3}, or build "
                  "its sources with {0}.parameters.{4}={2}",
                  rtl.block(), key, wanted, built, parameter));
}

// The same for the flag `sorter_only`.
void require_same_units(const RtlRequest& request, RtlInstance& rtl) {
  const bool wanted = request.value_of("sorter_only") != 0;
  if (!rtl.has_port("sorter_only_o") || (rtl.output<u8, 1>("sorter_only_o") != 0) == wanted) return;
  rtl.refuse(
      fmt::format("{0}.sorter_only is {1}, but it was built for {2}; use --set "
                  "{0}.sorter_only={2}, or build its sources with {0}.parameters.SorterOnly={1:d}",
                  rtl.block(), wanted, !wanted));
}

}  // namespace

std::unique_ptr<Block> bind_rtl(const RtlRequest& request) {
  std::unique_ptr<RtlInstance> rtl = request.load();
  const u32 array_size = require_parameter(request, *rtl, "array_size", "ArraySize");
  require_parameter(request, *rtl, "stages", "Stages");
  require_same_units(request, *rtl);
  return std::make_unique<RtlMckeycutter>(std::move(rtl), array_size, request.options);
}

}  // namespace pqvp::mckeycutter

#include "rtl-cosim/harness/binding.hpp"

#include <fmt/format.h>
#include <pqvp/encodings/mckeycutter.h>

#include <algorithm>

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
        dma_(rtl_, "dma", options.stall_seed),
        ram_base_(rtl_.input<u32>("ram_base_i")),
        ram_size_(rtl_.input<u32>("ram_size_i")),
        busy_(rtl_.output<u8, 1>("busy_o")),
        interrupt_(rtl_.output<u8, 1>("irq_o")),
        attempt_(rtl_.output<u8, 1>("attempt_o")),
        row_taken_(rtl_.output<u8, 1>("row_taken_o")),
        longest_silence_(longest_silence(array_size)) {
    if (rtl_.state_words() != kStateWords) {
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
  void advance(u64 cycle) override { transactor_.run_until(cycle); }

  std::optional<u32> transfer(Access access, u32 address, std::span<u8> data, u64 cycle) override {
    transactor_.run_until(cycle);
    last_written_ = obi::request_for(access, address, data).wdata;
    const std::optional<u32> wait = transactor_.transfer(access, address, data, cycle);
    if (!wait) refusal_ = kRefusedAccess;
    return wait;
  }

  // Debug writes are refused, since one could start a job and that takes time.
  bool debug_transfer(Access access, u32 address, std::span<u8> data) override {
    u32 offset = address - MCKEYCUTTER_BASE;
    if (access == Access::Write || offset + u64{data.size()} > MCKEYCUTTER_BYTES) return false;
    for (u8& byte : data) {
      byte = static_cast<u8>(peek(offset & ~3U) >> 8 * (offset % 4));
      ++offset;
    }
    return true;
  }

  u32 peek(u32 offset) const {
    const u32 index = (offset - MCKEYCUTTER_REG_STATUS) / 4;
    return index < kStateWords ? rtl_.save_state()[index] : 0;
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
    const u64 bytes =
        (batch ? job_->words : 1) * kMostBytesPerKey + u64{attempts_left_} * MCKEYCUTTER_SEED_BYTES;
    watchdog_ = Watchdog(longest_silence_, bytes);
  }

  void end_job() {
    dma_.check_drained();
    job_->keys = peek(MCKEYCUTTER_REG_KEYS);
    job_->attempts = peek(MCKEYCUTTER_REG_ATTEMPTS);
    job_->dma_writes = dma_.writes() - earlier_writes_;
    activity_.record(*job_);
    job_.reset();
  }

  [[noreturn]] void hang(std::string_view what) const {
    throw Mismatch(
        fmt::format("{}: the RTL hangs: {} after {} cycles", rtl_.block(), what, job_->cycles));
  }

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
  u64 earlier_writes_ = 0;
  u32 attempts_left_ = 0;
  Watchdog watchdog_;
  Activity activity_;
};

// The setting `key` must be the parameter that the plug-in shows on the pin KEY_o.
u32 require_parameter(const RtlRequest& request, RtlInstance& rtl, const std::string& key,
                      std::string_view parameter) {
  const u32 built = rtl.output<u16, 9>(key + "_o");
  const auto given = request.settings.find(key);
  const u64 wanted =
      given != request.settings.end()
          ? given->second
          : std::ranges::find(request.type.settings, key, &SettingSpec::key)->initial;
  if (wanted == built) return built;
  rtl.refuse(
      fmt::format("{0}.{1} is {2}, but it was built for {3}; use --set {0}.{1}={3}, or give "
                  "Verilator -G{4}={2}",
                  rtl.block(), key, wanted, built, parameter));
}

}  // namespace

std::unique_ptr<Block> bind_rtl(const RtlRequest& request) {
  std::unique_ptr<RtlInstance> rtl = request.load();
  const u32 array_size = require_parameter(request, *rtl, "array_size", "ArraySize");
  require_parameter(request, *rtl, "stages", "Stages");
  return std::make_unique<RtlMckeycutter>(std::move(rtl), array_size, request.options);
}

}  // namespace pqvp::mckeycutter

#include "rtl-cosim/harness/binding.hpp"

#include <fmt/format.h>

#include "models/common/errors.hpp"
#include "models/vector/activity.hpp"
#include "rtl-cosim/buses/cvxif/transactor.hpp"
#include "rtl-cosim/buses/obi/dma_responder.hpp"

namespace pqvp::vector {
namespace {

constexpr u32 kStallStream = 16;
constexpr std::size_t kStateWords = 32 * 4 + 4;
// Every beat moves at least one byte of a group of eight registers.
constexpr u32 kMostBeats = 8 * 16;

class RtlVector final : public Block, private OffloadTarget, private ClockListener {
 public:
  RtlVector(std::unique_ptr<RtlInstance> rtl, const RtlRequest& request)
      : rtl_(std::move(rtl)),
        disassemble_(request.type.disassemble),
        unsupported_(rtl_->output<u8, 1>("unsupported_o")),
        memory_(*rtl_, "data", request.options.stall_seed, obi::DmaResponder::Blame::Firmware),
        transactor_(*rtl_, {request.options.stall_seed, kStallStream}) {
    if (rtl_->state_words() != kStateWords) {
      rtl_->refuse(fmt::format("its STATE has {} words, not {}", rtl_->state_words(), kStateWords));
    }
    rtl_->listen(*this);
    rtl_->record_waves(request.options);
  }

  OffloadTarget* offload_target() override { return this; }
  void connect_memory(MemoryTarget& memory, AddressRange addresses) override {
    memory_.connect(memory, addresses);
  }
  std::vector<u32> save_state() const override { return rtl_->save_state(); }
  void load_state(std::span<const u32> state) override { rtl_->load_state(state); }
  Counters counters() const override { return activity_.counters(); }

  void finish() override {
    transactor_.finish();
    memory_.check_drained();
  }

 private:
  OffloadResponse offload(const OffloadRequest& request) override {
    watchdog_ = {};
    beats_ = 0;
    const OffloadResponse response = transactor_.offload(request, watchdog_);
    if (unsupported_ != 0) report_left_out(request.instruction);
    memory_.check_drained();
    activity_.record(request, response);
    return response;
  }

  bool is_vector_unit() const override { return true; }

  void before_edge() override {
    if (memory_.check_cycle()) ++beats_;
    // Waiting for RAM resets the watchdog, but only for as many beats as an instruction can have.
    if (memory_.is_waiting() && beats_ < kMostBeats) watchdog_ = {};
  }
  void after_edge() override { memory_.drive(); }

  [[noreturn]] void report_left_out(u32 instruction) const {
    const std::string text =
        disassemble_(instruction).value_or(fmt::format("{:#010x}", instruction));
    throw Mismatch(fmt::format(
        "{0}: the RTL lacks {1}{2}; run {0} without --rtl and --lockstep, or only in another "
        "region with --rtl-from",
        rtl_->block(), text.substr(0, text.find_first_of(" \t")),
        named_state()["vstart"] != 0 ? " while vstart is not 0" : ""));
  }

  std::unique_ptr<RtlInstance> rtl_;
  decltype(BlockType::disassemble) disassemble_;
  const u8& unsupported_;
  obi::DmaResponder memory_;  // Before the transactor, which ends the reset.
  cvxif::Transactor transactor_;
  Watchdog watchdog_;
  u32 beats_ = 0;
  Activity activity_;
};

}  // namespace

std::unique_ptr<Block> bind_rtl(const RtlRequest& request) {
  for (const SettingSpec& spec : request.type.settings) request.require_default(spec.key);
  return std::make_unique<RtlVector>(request.load(), request);
}

}  // namespace pqvp::vector

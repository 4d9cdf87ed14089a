#include "rtl-cosim/harness/binding.hpp"

#include <fmt/format.h>

#include "models/common/errors.hpp"
#include "models/vector/activity.hpp"
#include "rtl-cosim/buses/cvxif/transactor.hpp"
#include "rtl-cosim/buses/obi/dma_responder.hpp"
#include "rtl-cosim/vector/state_transfer.hpp"

namespace pqvp::vector {
namespace {

constexpr u32 kStallStream = 16;

class RtlVector final : public Block, private OffloadTarget, private ClockListener {
 public:
  RtlVector(std::unique_ptr<RtlInstance> rtl, const RtlRequest& request)
      : rtl_(std::move(rtl)),
        disassemble_(request.type.disassemble),
        unsupported_(rtl_->optional_output<u8, 1>("unsupported_o")),
        memory_(*rtl_, "data",
                rtl_->group("x_").optional("result_exc_o").exists()
                    ? DmaResponder::Blame::Nobody
                    : DmaResponder::Blame::Firmware),
        transactor_(*rtl_, rtl_->stalls(kStallStream)),
        register_bytes_(static_cast<u32>(request.value_of("vlen") / 8)) {
    request.require_plain_state(*rtl_);
    if (!rtl_->has_state()) {
      through_ports_.emplace(register_bytes_, std::bind_front(&RtlVector::run_aside, this));
    }
    rtl_->listen(*this);
    rtl_->record_waves(request.options);
  }

  OffloadTarget* offload_target() override { return this; }
  void connect_memory(MemoryTarget& memory, AddressRange addresses) override {
    ram_ = &memory;
    addresses_ = addresses;
    memory_.connect(memory, addresses);
  }
  StateAccess state_access() const override {
    return through_ports_ ? StateAccess::ThroughPorts : StateAccess::Direct;
  }
  std::vector<u32> save_state() const override {
    return through_ports_ ? through_ports_->save() : rtl_->save_state();
  }
  void load_state(std::span<const u32> state) override {
    through_ports_ ? through_ports_->load(state) : rtl_->load_state(state);
  }
  Counters counters() const override { return activity_.counters(); }

  void finish() override {
    transactor_.finish();
    memory_.check_drained();
  }

 private:
  OffloadResponse offload(const OffloadRequest& request) override {
    const OffloadResponse response = run(request);
    if (unsupported_ != 0) report_left_out(request.instruction);
    activity_.record(request, response);
    activity_.record_beats(vector_class(request.instruction) == VectorClass::Store, beats_);
    return response;
  }

  OffloadResponse run(const OffloadRequest& request) {
    watchdog_ = rtl_->watchdog();
    beats_ = 0;
    try {
      const OffloadResponse response = transactor_.offload(request, watchdog_);
      memory_.check_drained();
      return response;
    } catch (const BusFault& fault) {
      throw fault.with_advice("To trap, its RTL needs the ports data_err_i and x_result_exc_o.");
    }
  }

  u32 run_aside(const OffloadRequest& request, std::span<u8> bytes) {
    PlainMemory aside({0, bytes});
    memory_.connect(aside, aside.window()->memory.range());
    const OffloadResponse response = run(request);
    if (ram_ != nullptr) memory_.connect(*ram_, addresses_);
    if (response.accepted) return response.result;
    throw Mismatch(fmt::format("{}: the RTL rejects {}, with which pqvp reaches its state",
                               rtl_->block(), disassemble_(request.instruction).value_or("")));
  }

  bool is_vector_unit() const override { return true; }

  void before_edge() override {
    if (memory_.check_cycle()) ++beats_;
    // Waiting for RAM resets the watchdog, but only for as many beats as an instruction can have.
    // Each moves at least one byte of a group of eight registers.
    if (memory_.is_waiting() && beats_ < 8 * register_bytes_) watchdog_ = rtl_->watchdog();
  }
  void after_edge() override { memory_.drive(0); }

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
  u32 register_bytes_;
  std::optional<StateTransfer> through_ports_;
  MemoryTarget* ram_ = nullptr;
  AddressRange addresses_;
  Watchdog watchdog_ = rtl_->watchdog();
  u32 beats_ = 0;
  Activity activity_;
};

}  // namespace

std::unique_ptr<Block> bind_rtl(const RtlRequest& request) {
  request.require_defaults_if_ours();
  return std::make_unique<RtlVector>(request.load(), request);
}

}  // namespace pqvp::vector

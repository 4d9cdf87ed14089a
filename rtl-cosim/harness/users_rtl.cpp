// The binding of every block that a platform file declares.
#include <fmt/format.h>

#include "models/common/errors.hpp"
#include "models/plugin/abi.hpp"
#include "rtl-cosim/buses/apb/transactor.hpp"
#include "rtl-cosim/buses/axi/dma_responder.hpp"
#include "rtl-cosim/buses/axi/transactor.hpp"
#include "rtl-cosim/buses/cvxif/transactor.hpp"
#include "rtl-cosim/buses/obi/dma_responder.hpp"
#include "rtl-cosim/buses/obi/transactor.hpp"
#include "rtl-cosim/harness/binding.hpp"

namespace pqvp {
namespace {

// Lets an interrupt or a response pass through a few registers after busy_o has fallen.
constexpr u64 kTrailingCycles = 8;
// How far RTL may lag if nothing but an access can tell.
constexpr u64 kBatchCycles = 65536;
constexpr u32 kOffloadStallStream = 16;

std::unique_ptr<DmaResponder> make_dma(RtlInstance& rtl, const RtlRequest& request) {
  const std::string& prefix = request.options.dma_prefix;
  switch (static_cast<DmaBus>(request.settings.at("dma"))) {
    case DmaBus::None: break;
    case DmaBus::Obi:
      return std::make_unique<obi::DmaResponder>(rtl, prefix, DmaResponder::Blame::Nobody);
    case DmaBus::Axi4Lite:
      return std::make_unique<axi::DmaResponder>(rtl, prefix, axi::Port::Role::LiteManager);
    case DmaBus::Axi4:
      return std::make_unique<axi::DmaResponder>(rtl, prefix, axi::Port::Role::Manager);
  }
  return nullptr;
}

// A plug-in does not tell what its registers are called, so they are numbered unless the table
// does.
StateLayout layout_of(const RtlInstance& rtl, const std::vector<std::string>& names) {
  const auto registers = rtl.state_registers();
  StateLayout layout;
  for (std::size_t i = 0; i < registers.size(); ++i) {
    layout.fields.push_back(
        {names.size() == registers.size() ? names[i] : fmt::format("state{}", i),
         registers[i].words});
  }
  return layout;
}

// All that the two kinds share: own time, DMA and state.
class UsersRtl : public Block, private Worker, protected ClockListener {
 public:
  Worker* worker() final { return this; }
  void connect_memory(MemoryTarget& memory, AddressRange addresses) final {
    if (dma_) dma_->connect(memory, addresses);
  }
  bool interrupt() const final { return *interrupt_ != 0; }
  bool busy() const final { return clock_->has_work(); }
  bool runs_freely() const final { return clock_->runs_freely(); }
  Counters counters() const final { return {}; }

  StateAccess state_access() const final { return rtl_.state_access(); }
  std::vector<u32> save_state() const final { return rtl_.save_state(); }
  void load_state(std::span<const u32> state) final {
    rtl_.load_state(state);
    rtl_.settle();
    has_slept_ = true;
  }
  void reset() final {
    if (dma_) dma_->reset();
    clock_->reset();
  }

 protected:
  // The RTL must still be in reset.
  UsersRtl(std::unique_ptr<OwnClock> clock, const RtlRequest& request)
      : clock_(std::move(clock)), rtl_(clock_->rtl()), dma_(make_dma(rtl_, request)) {
    request.require_plain_state(rtl_);
    shape.state = layout_of(rtl_, request.options.state_names);
    if (request.type.interrupt_source != 0) interrupt_ = &find_interrupt(request);
    if (dma_) rtl_.listen(*this);
    clock_->trailing_cycles = kTrailingCycles;
    clock_->drains_after_reset = false;
  }

  void start() {
    rtl_.require_all_renames_used();
    clock_->start();
  }
  void finish_dma() const {
    if (dma_ && !busy()) dma_->check_drained();
  }

  std::unique_ptr<OwnClock> clock_;
  RtlInstance& rtl_;
  std::unique_ptr<DmaResponder> dma_;

 private:
  static constexpr u8 kLow = 0;

  const u8& find_interrupt(const RtlRequest& request) {
    const PortGroup pins = rtl_.group("");
    is_wired_ = request.settings.at("interrupt") != 0;
    if (is_wired_) return pins.wire("irq_o");
    // Lockstep compares the line even if it leads nowhere.
    const Signal line = pins.optional("irq_o");
    is_wired_ = line.exists() && request.for_lockstep;
    return line.as<u8>();
  }

  bool needs_every_cycle() const final { return (is_wired_ || dma_) && busy(); }
  u64 next_event() const final {
    if (!busy()) return kNever;
    return clock_->now() + (needs_every_cycle() || !runs_freely() ? 1 : kBatchCycles);
  }
  void advance(u64 cycle) final {
    // RTL that has been handed a state was not running until now.
    if (has_slept_) clock_->skip_to(cycle);
    has_slept_ = false;
    clock_->run_until(cycle);
    if (!busy() && clock_->now() < cycle) clock_->skip_to(cycle);
  }

  const u8* interrupt_ = &kLow;
  bool is_wired_ = false;
  bool has_slept_ = false;
};

class RtlPeripheral final : public UsersRtl, private MemoryTarget {
 public:
  RtlPeripheral(std::unique_ptr<MappedTransactor> bus, const RtlRequest& request)
      : UsersRtl(std::move(bus), request), bus_(static_cast<MappedTransactor&>(*clock_)) {
    bus_.errors_may_wait = true;
    if (dma_) bus_.before_cycle = [this] { dma_->drive(bus_.now()); };
    start();
  }

  MemoryTarget* memory_target() override { return this; }
  void finish() override {
    if (!busy()) bus_.check_drained();
    finish_dma();
  }

 private:
  std::optional<u32> transfer(Access access, u32 address, std::span<u8> data, u64 cycle) override {
    if (access == Access::Write && data.size() < 4 && !bus_.has_byte_enables()) {
      warn(rtl_.block() + ": its port has no byte enables, so a narrow store writes a whole word");
    }
    bus_.run_until(cycle);
    return bus_.transfer(access, address, data, cycle);
  }
  // Even a read could have side effects.
  bool debug_transfer(Access /*access*/, u32 /*address*/, std::span<u8> /*data*/) override {
    return false;
  }

  void before_edge() override { dma_->check_cycle(); }
  void after_edge() override {}

  MappedTransactor& bus_;
};

// Between instructions, the core's side of CV-X-IF is idle.
class CoprocessorClock final : public OwnClock {
 public:
  using OwnClock::OwnClock;

  std::optional<cvxif::Transactor> transactor;

 private:
  void run_cycle() override { transactor->idle_cycle(); }
};

class RtlCoprocessor final : public UsersRtl, private OffloadTarget {
 public:
  RtlCoprocessor(std::unique_ptr<CoprocessorClock> clock, const RtlRequest& request)
      : UsersRtl(std::move(clock), request),
        // This ends the reset, so it comes after the DMA port.
        transactor_(static_cast<CoprocessorClock&>(*clock_).transactor.emplace(
            rtl_, rtl_.stalls(kOffloadStallStream), request.options.prefix.value_or("x_"))) {
    if (dma_) dma_->drive(0);
    start();
  }

  OffloadTarget* offload_target() override { return this; }
  void finish() override {
    transactor_.finish();
    finish_dma();
  }

 private:
  OffloadResponse offload(const OffloadRequest& request) override {
    watchdog_ = rtl_.watchdog();
    const OffloadResponse response = transactor_.offload(request, watchdog_);
    clock_->stay_awake();
    return response;
  }

  void before_edge() override { dma_->check_cycle(); }
  void after_edge() override { dma_->drive(clock_->now()); }

  cvxif::Transactor& transactor_;
  Watchdog watchdog_ = rtl_.watchdog();
};

std::unique_ptr<MappedTransactor> make_bus(const RtlRequest& request) {
  const std::string prefix = request.options.prefix.value_or("");
  switch (static_cast<SubordinateBus>(request.settings.at("bus"))) {
    case SubordinateBus::Apb:
      return std::make_unique<apb::Transactor>(request.load(), prefix, request.options);
    case SubordinateBus::Axi4Lite:
      return std::make_unique<axi::Transactor>(request.load(), prefix, request.options);
    case SubordinateBus::Obi: break;
  }
  return std::make_unique<obi::Transactor>(request.load(), prefix, request.options);
}

}  // namespace

std::unique_ptr<Block> bind_users_rtl(const RtlRequest& request) {
  for (const SettingSpec& spec : request.type.settings) {
    if (spec.parameter.empty()) request.require_default(spec.key);
  }
  if (request.type.opcodes.empty())
    return std::make_unique<RtlPeripheral>(make_bus(request), request);
  return std::make_unique<RtlCoprocessor>(
      std::make_unique<CoprocessorClock>(request.load(), request.options), request);
}

}  // namespace pqvp

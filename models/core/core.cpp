#include "models/core/core.hpp"

#include <cstring>

#include "models/common/errors.hpp"
#include "models/common/payload.hpp"
#include "models/common/vector_encoding.hpp"

namespace pqvp::core {
namespace {

using sc_core::sc_time;

// Host calls, Verilated blocks and the translator all run on the core's thread.
constexpr std::size_t kStackBytes = 8 << 20;
// Enough for an interrupt to cross any chain of controllers. The bound keeps two cores that each
// wait for the other to settle from waiting for ever.
constexpr int kMaxSettlingDeltas = 64;
// Keeps the window further from both ends of the address space than any offset reaches.
constexpr u64 kWindowMargin = 4096;

AddressRange words_covering(AddressRange a, AddressRange b) {
  if (a.size == 0) std::swap(a, b);
  if (a.size == 0) return {};
  if (b.size == 0) b = a;
  const u32 base = std::min(a.base, b.base) & ~3U;
  const u64 end = std::max(u64{a.base} + a.size, u64{b.base} + b.size);
  return {base, static_cast<u32>(std::min<u64>(end - base + 3, ~0U)) & ~3U};
}

}  // namespace

Core::Core(const sc_core::sc_module_name& name, const CoreConfig& config)
    : sc_module(name),
      config_(config),
      hart_(*this, config.timing, config.reset_pc, config.extensions),
      engine_(hart_, config.engine) {
  // Simulated time must not wrap round.
  config_.max_cycles = std::min(config_.max_cycles, cycles_in(sc_core::sc_max_time() / 2));
  socket.register_invalidate_direct_mem_ptr(this, &Core::revoke_direct_access);
  sc_core::sc_spawn_options options;
  options.set_stack_size(kStackBytes);
  sc_core::sc_spawn([this] { run(); }, "run", &options);
}

void Core::attach(DataCache& cache, const RamView& ram, AccessObserver* observer) {
  TagFilter* const filter = cache.tag_filter();
  hart_.state().cache = {&cache, filter, filter != nullptr ? filter->permits() : nullptr,
                         static_cast<u32>(std::countr_zero(cache.line_bytes())), observer};
  hart_.state().window = {ram.base, static_cast<u32>(ram.bytes.size()),
                          reinterpret_cast<std::uintptr_t>(ram.bytes.data()) - ram.base};
  engine_.invalidate();
}

void Core::attach(MappedTarget& block, AddressRange addresses) {
  hart_.state().mapped.connect(block, addresses);
  engine_.invalidate();
}

void Core::attach_vector(OffloadTarget& unit) {
  if (!hart_.csrs().has_vector()) hart_.csrs().vector_status() = VectorStatus::Off;
  hart_.state().vector.target = &unit;
  engine_.invalidate();
}

void Core::substitute(Executor* executor) {
  executor_ = executor != nullptr ? executor : &engine_;
  notice_events();
}

void Core::keep_trail(bool keeps) {
  hart_.state().trail.covers_translated_code = keeps;
  engine_.invalidate();
}

void Core::watch_stores(AddressRange range) {
  hart_.state().watched = words_covering(range, {});
  guard({}, {});
}

void Core::guard(AddressRange loads, AddressRange stores) {
  HartState& state = hart_.state();
  state.guarded_loads = words_covering(loads, {});
  state.guarded_stores = words_covering(stores, state.watched);
  state.vector.transfers_are_guarded = loads.size != 0 || stores.size != 0;
  engine_.invalidate();
}

void Core::start_profile(Profile profile) {
  engine_.drop_code();
  hart_.state().profiler = &profiler_.emplace(hart_.state(), std::move(profile));
}

const Profile& Core::take_profile() {
  engine_.drop_code();
  hart_.state().profiler = nullptr;
  return profiler_->finish();
}

Counters Core::counters() const {
  const Totals& totals = hart_.state().totals;
  const u64 accounted = totals.events[kHazardCycles] + totals.wait_cycles + totals.sleep_cycles;
  return {{"loads", totals.events[kLoads]},
          {"stores", totals.events[kStores]},
          {"jumps", totals.events[kJumps]},
          {"branches", totals.events[kBranches]},
          {"taken_branches", totals.events[kTakenBranches]},
          {"compressed", totals.events[kCompressed]},
          {"load_use_hazards", totals.events[kLoadUseHazards]},
          {"jalr_hazards", totals.events[kJalrHazards]},
          {"fetch_wait_cycles", totals.events[kFetchWaitCycles]},
          {"stall_cycles", totals.stall_cycles()},
          {"core_cycles", totals.cycles - std::min(totals.cycles, accounted)},
          {"hazard_cycles", totals.events[kHazardCycles]},
          {"wait_cycles", totals.wait_cycles},
          {"sleep_cycles", totals.sleep_cycles}};
}

void Core::run() {
  const u64& cycles = hart_.state().totals.cycles;
  while (!hart_.halted()) {
    synchronize();
    if (cycles >= config_.max_cycles) hart_.halt({.reason = Halt::Reason::CycleLimit});
    try {
      executor_->run(cycles + config_.quantum);
    } catch (const Mismatch& mismatch) {
      hart_.halt({.reason = Halt::Reason::Mismatch, .detail = mismatch.what()});
    } catch (const BusFault& fault) {
      const Cause cause = fault.access == Access::Read ? Cause::LoadFault : Cause::StoreFault;
      hart_.halt({.reason = Halt::Reason::BusFault,
                  .trap = Trap{cause, hart_.state().pc, fault.address},
                  .detail = fault.what()});
    }
    if (on_quantum) on_quantum();
  }
  synchronize();
  on_halt();
}

// Lets the kernel catch up, then looks at the interrupt lines and at what will happen next.
void Core::synchronize() {
  if (local_time() > sc_core::sc_time_stamp()) wait(local_time() - sc_core::sc_time_stamp());
  for (int i = 0; i < kMaxSettlingDeltas && sc_core::sc_pending_activity_at_current_time(); ++i) {
    wait(sc_core::SC_ZERO_TIME);
  }
  hart_.csrs().set_interrupt_lines(
      (software_interrupt.read() ? interrupt_bit(Cause::SoftwareInterrupt) : 0) |
      (timer_interrupt.read() ? interrupt_bit(Cause::TimerInterrupt) : 0) |
      (external_interrupt.read() ? interrupt_bit(Cause::ExternalInterrupt) : 0));

  next_event_ = kNever;
  if (sc_core::sc_pending_activity()) {
    const sc_time next = sc_core::sc_time_stamp() + sc_core::sc_time_to_pending_activity();
    // The kernel reports the end of time when all it holds are cancelled events.
    if (next != sc_core::sc_max_time()) {
      next_event_ = std::max(cycles_in(next), hart_.state().totals.cycles + 1);
    }
  }
  const auto pause = pauses_.upper_bound(hart_.state().totals.cycles);
  hart_.set_deadline(
      std::min({next_event_, config_.max_cycles, pause == pauses_.end() ? kNever : *pause}));
}

sc_time Core::time_of(u64 cycle) const {
  return sc_time::from_value(cycle * config_.clock_period.value());
}

u64 Core::cycles_in(const sc_time& time) const {
  const u64 period = config_.clock_period.value();
  return time.value() / period + (time.value() % period != 0 ? 1 : 0);
}

const tlm::tlm_dmi* Core::direct_access(u32 address, u32 size) {
  const auto covers = [&](const tlm::tlm_dmi& grant) {
    return grant.get_start_address() <= address &&
           u64{address} + size - 1 <= grant.get_end_address();
  };
  if (const auto found = std::ranges::find_if(grants_, covers); found != grants_.end()) {
    return &*found;
  }
  tlm::tlm_generic_payload request;
  prepare_payload(request, tlm::TLM_READ_COMMAND, address, nullptr, 0);
  tlm::tlm_dmi grant;
  if (!socket->get_direct_mem_ptr(request, grant) || !grant.is_read_allowed() || !covers(grant)) {
    return nullptr;
  }
  grants_.push_back(grant);
  choose_window();
  return &grants_.back();
}

void Core::revoke_direct_access(sc_dt::uint64 start, sc_dt::uint64 end) {
  std::erase_if(grants_, [&](const tlm::tlm_dmi& grant) {
    return grant.get_start_address() <= end && start <= grant.get_end_address();
  });
  choose_window();
}

// Without a cache, the window is the largest grant that takes reads and writes without a wait.
void Core::choose_window() {
  if (hart_.state().cache.target != nullptr) return;
  Window best;
  for (const tlm::tlm_dmi& grant : grants_) {
    const bool waits = grant.get_read_latency() + grant.get_write_latency() > sc_core::SC_ZERO_TIME;
    const u64 begin = std::max<u64>((grant.get_start_address() + 3) & ~u64{3}, kWindowMargin);
    const u64 end = (std::min<u64>(grant.get_end_address(), ~0U - kWindowMargin) + 1) & ~u64{3};
    if (!grant.is_read_write_allowed() || waits || end <= begin + best.size) continue;
    best = {static_cast<u32>(begin), static_cast<u32>(end - begin),
            reinterpret_cast<std::uintptr_t>(grant.get_dmi_ptr()) - grant.get_start_address()};
  }
  hart_.state().window = best;
  engine_.invalidate();
}

std::optional<u16> Core::fetch(u32 address) {
  u16 half = 0;
  if (const Window& window = hart_.state().window; window.contains(address, sizeof half)) {
    std::memcpy(&half, window.at(address), sizeof half);
    return half;
  }
  if (hart_.state().mapped.addresses.contains(address, sizeof half)) return std::nullopt;
  if (const tlm::tlm_dmi* grant = direct_access(address, sizeof half)) {
    std::memcpy(&half, grant->get_dmi_ptr() + (address - grant->get_start_address()), sizeof half);
    return half;
  }
  tlm::tlm_generic_payload request;
  prepare_payload(request, tlm::TLM_READ_COMMAND, address, &half, sizeof half);
  if (socket->transport_dbg(request) != sizeof half) return std::nullopt;
  return half;
}

std::optional<u64> Core::transfer(Access access, u32 address, u32 size, u32& value) {
  synchronize();
  sc_time delay = sc_core::SC_ZERO_TIME;
  prepare_payload(payload_, access == Access::Read ? tlm::TLM_READ_COMMAND : tlm::TLM_WRITE_COMMAND,
                  address, &value, size);
  socket->b_transport(payload_, delay);
  const u64 wait_cycles = cycles_in(sc_core::sc_time_stamp() + delay - local_time());
  notice_events();  // The access may have raised an interrupt or moved a timer.
  if (payload_.is_response_error()) return std::nullopt;
  if (payload_.is_dmi_allowed()) direct_access(address, size);
  return wait_cycles;
}

OffloadResponse Core::offload(const OffloadRequest& request) {
  OffloadTarget* const vector = hart_.state().vector.target;
  if (vector != nullptr && is_vector_instruction(request.instruction))
    return vector->offload(request);
  OffloadResponse rejection;
  for (OffloadTarget* target : offload_targets_) {
    const OffloadResponse response = target->offload(request);
    if (response.accepted) return response;
    rejection.cycles = std::max(rejection.cycles, response.cycles);
  }
  return rejection;
}

u64 Core::time() { return read_time ? read_time(local_time() - sc_core::sc_time_stamp()) : 0; }

}  // namespace pqvp::core

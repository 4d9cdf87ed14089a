#include "models/core/core.hpp"

#include <cstring>

#include "models/common/errors.hpp"
#include "models/core/engine/engine.hpp"
#include "models/core/profile/execution_counts.hpp"
#include "models/core/profile/profiler.hpp"
#include "models/tlm/payload.hpp"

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

// The part of memory that the main window may cover.
RamView within_margins(u64 start, u64 last, u8* bytes) {
  const u64 begin = std::max<u64>((start + 3) & ~u64{3}, kWindowMargin);
  const u64 end = (std::min<u64>(last, ~0U - kWindowMargin) + 1) & ~u64{3};
  if (end <= begin) return {};
  return {static_cast<u32>(begin), {bytes + (begin - start), end - begin}};
}

}  // namespace

Core::Core(const sc_core::sc_module_name& name, const CoreConfig& config)
    : sc_module(name),
      config_(config),
      clock_{config.clock_period},
      memories_(config.memories, config.instruction_cache),
      hart_(*this, config.timing, config.reset_pc, config.extensions, config.protection) {
  if (memories_.costs_time()) {
    if (config.timing != TimingModel::Cv32e40p) {
      throw InputError(
          "core.timing = single-cycle has no fetch stage that could wait for a memory; use "
          "cv32e40p, or give every memory 0 wait_states and 2 ports");
    }
    hart_.attach(memories_);
    memories_.catch_up = [this](u64 cycle) { catch_up(cycle); };
  }
  engine_ = std::make_unique<Engine>(hart_, config.engine);
  executor_ = engine_.get();
  set_max_cycles(config.max_cycles);
  socket.register_invalidate_direct_mem_ptr(this, &Core::revoke_direct_access);
  coprocessors_.on_change = [this] { engine_->rewire(); };
  coprocessors_.synchronize = [this] {
    synchronize();
    notice_events();
    return hart_.state().totals.cycles;
  };
  sc_core::sc_spawn_options options;
  options.set_stack_size(kStackBytes);
  sc_core::sc_spawn([this] { run(); }, "run", &options);
}

Core::~Core() = default;

void Core::before_end_of_elaboration() {
  for (sc_core::sc_in<bool>* line : {&software_interrupt, &timer_interrupt, &external_interrupt}) {
    if (line->bind_count() == 0) line->bind(unbound_line_);
  }
}

void Core::end_of_elaboration() {
  coprocessors_.attach_sockets();
  if (coprocessors_.has_vector_unit()) hart_.csrs().vector_status() = VectorStatus::Off;
}

void Core::attach_vector(OffloadTarget& unit) {
  if (!hart_.csrs().has_vector()) hart_.csrs().vector_status() = VectorStatus::Off;
  coprocessors_.attach(unit, true);
}

void Core::attach(MemoryTarget& target, AddressRange addresses, AccessObserver* observer) {
  Window window(target, addresses);
  window.observer = observer;
  Window& ram = hart_.windows().ram();
  const bool has_cache = ram.target != nullptr && ram.target != &plain_ram_;
  const bool is_cache = window.direct != nullptr && window.direct->refills != nullptr;
  if (is_cache && (!has_cache || ram.addresses.base == addresses.base)) {
    ram = window;
  } else if (is_cache) {
    throw std::invalid_argument("the core calls only one cache directly; put the other on the bus");
  } else {
    if (window.kind == DirectWindow::Kind::Always && !has_cache && !has_attached_ram_) {
      const auto [base, size] = window.in_place;
      set_main_window(within_margins(base, u64{base} + size - 1, window.at(base)));
      has_attached_ram_ = true;
    }
    if (ram.addresses != addresses) hart_.windows().add(window);
  }
  target.on_window_change = [this, &target, addresses, observer] {
    Window* const old = hart_.windows().find(addresses.base, addresses.size);
    if (old == nullptr || old->target != &target) return;
    *old = Window(target, addresses);
    old->observer = observer;
    forget_code();
  };
  engine_->rewire();
}

void Core::attach(Shadow& shadow) {
  hart_.context().shadow = &shadow;
  forget_code();
}

// Simulated time must not wrap round.
void Core::set_max_cycles(u64 cycles) {
  config_.max_cycles = std::min(cycles, clock_.cycles_in(sc_core::sc_max_time() / 2));
}

void Core::forget_code() { engine_->invalidate(); }

void Core::substitute(Executor* executor) {
  executor_ = executor != nullptr ? executor : engine_.get();
  notice_events();
}

void Core::keep_history(bool keeps) {
  hart_.state().history.covers_translated_code = keeps;
  engine_->rewire();
}

void Core::watch_stores(AddressRange range) {
  hart_.context().guards.watched = words_covering(range, {});
  guard({}, {});
}

void Core::guard(AddressRange loads, AddressRange stores) {
  Guards& guards = hart_.context().guards;
  guards.loads = words_covering(loads, {});
  guards.stores = words_covering(stores, guards.watched);
  guards.cover_blocks = loads.size != 0 || stores.size != 0;
  forget_code();
}

void Core::doze(u64 cycles) {
  synchronize();
  Totals& totals = hart_.state().totals;
  if (hart_.halted() || hart_.csrs().interrupt_due() || hart_.deadline() <= totals.cycles) return;
  cycles = std::min(cycles, hart_.deadline() - totals.cycles);
  Profiler* const profiler = hart_.context().profiler;
  if (profiler != nullptr) profiler->begin_step();
  totals.cycles += cycles;
  totals.sleep_cycles += cycles;
  if (profiler != nullptr) profiler->end_step(hart_.state().pc);
  executor_->skipped(cycles);
}

void Core::start_profile(Profile profile) {
  engine_->drop_code();
  profiler_ = std::make_unique<Profiler>(hart_.context(), std::move(profile));
  hart_.context().profiler = profiler_.get();
}

const Profile& Core::take_profile() {
  engine_->drop_code();
  hart_.context().profiler = nullptr;
  return profiler_->finish();
}

void Core::count_executions(ExecutionCounts& counts) {
  engine_->drop_code();
  hart_.context().executions = &counts;
  hart_.attach(counts);
}

void Core::flush_counts() { engine_->drop_code(); }

void Core::list_counters(CounterList& list) const {
  const Totals& totals = hart_.state().totals;
  const u64 accounted = totals.events[kHazardCycles] + totals.wait_cycles + totals.sleep_cycles;
  list.add("loads", totals.events[kLoads]);
  list.add("stores", totals.events[kStores]);
  list.add("jumps", totals.events[kJumps]);
  list.add("branches", totals.events[kBranches]);
  list.add("taken_branches", totals.events[kTakenBranches]);
  list.add("compressed", totals.events[kCompressed]);
  list.add("load_use_hazards", totals.events[kLoadUseHazards]);
  list.add("jalr_hazards", totals.events[kJalrHazards]);
  list.add("fetch_wait_cycles", totals.events[kFetchWaitCycles]);
  list.add("stall_cycles", totals.stall_cycles());
  list.add("core_cycles", totals.cycles - std::min(totals.cycles, accounted));
  list.add("hazard_cycles", totals.events[kHazardCycles]);
  list.add("wait_cycles", totals.wait_cycles);
  list.add("sleep_cycles", totals.sleep_cycles);
}

void Core::run() {
  const u64& cycles = hart_.state().totals.cycles;
  while (!hart_.halted()) {
    synchronize();
    if (cycles >= config_.max_cycles) hart_.halt({.reason = Halt::Reason::CycleLimit});
    try {
      const u64 pause_at = cycles + config_.quantum;
      is_followed() ? run_followed(pause_at) : executor_->run(pause_at);
      if (hart_.awaits_reset()) reset();
    } catch (const Mismatch& mismatch) {
      halt_for(mismatch);
    } catch (const BusFault& fault) {
      halt_for(fault);
    }
    if (on_quantum) on_quantum();
  }
  synchronize();
  on_halt();
}

void Core::halt_for(const Mismatch& mismatch) {
  hart_.halt(
      {.reason = Halt::Reason::Mismatch, .detail = mismatch.what(), .origin = mismatch.origin});
}

void Core::halt_for(const BusFault& fault) {
  const Cause cause = fault.access == Access::Read ? Cause::LoadFault : Cause::StoreFault;
  hart_.halt({.reason = Halt::Reason::BusFault,
              .trap = Trap{cause, hart_.state().pc, fault.address},
              .detail = fault.what()});
}

bool Core::is_followed() const {
  return std::ranges::any_of(followers_, &CycleFollower::is_following);
}

// Returns whether the kernel has something new to do.
bool Core::advance_followers(u64 cycle) {
  bool has_news = false;
  for (CycleFollower* follower : followers_) {
    has_news |= follower->is_following() && follower->follow(cycle);
  }
  return has_news;
}

// The same as an event in every cycle, at a fraction of the kernel's cost.
void Core::run_followed(u64 pause_at) {
  const u64& cycles = hart_.state().totals.cycles;
  const u64 deadline = hart_.deadline();
  while (hart_.runs_on(pause_at)) {
    const u64 next = cycles + 1;
    hart_.set_deadline(next);
    if (executor_ != engine_.get()) {
      executor_->run(next);
    } else if (!hart_.attend()) {
      hart_.step();
    }
    if (advance_followers(cycles) || hart_.deadline() != next) return;
    hart_.set_deadline(deadline);
  }
}

void Core::reset() {
  synchronize();
  if (!hart_.awaits_reset()) return;  // A block has stopped the run meanwhile.
  hart_.reset(config_.reset_pc);
  forget_code();
  if (profiler_) profiler_->was_reset();
  if (on_reset) on_reset();
}

void Core::synchronize() {
  advance_followers(hart_.state().totals.cycles);
  const sc_time local = local_time();
  if (const sc_time& now = sc_core::sc_time_stamp(); local > now) wait(local - now);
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
      next_event_ = std::max(clock_.cycles_in(next), hart_.state().totals.cycles + 1);
    }
  }
  if (config_.uses_global_quantum) {
    const sc_time left = tlm::tlm_global_quantum::instance().compute_local_quantum();
    next_event_ = std::max(next_event_, left == sc_core::SC_ZERO_TIME
                                            ? hart_.state().totals.cycles + config_.quantum
                                            : clock_.cycles_in(sc_core::sc_time_stamp() + left));
  }
  auto pause = pauses_.begin();
  while (pause != pauses_.end() && *pause <= hart_.state().totals.cycles) {
    pause = pauses_.erase(pause);
  }
  hart_.set_deadline(
      std::min({next_event_, config_.max_cycles, pause == pauses_.end() ? kNever : *pause}));
}

// Lets the kernel do what is due by a cycle within the current instruction.
void Core::catch_up(u64 cycle) {
  if (advance_followers(cycle)) notice_events();
  if (cycle < next_event_) return;
  while (sc_core::sc_pending_activity() &&
         sc_core::sc_time_stamp() + sc_core::sc_time_to_pending_activity() <= time_of(cycle)) {
    wait(sc_core::sc_time_to_pending_activity());
  }
  notice_events();
}

// Asks for a grant if it holds none.
const tlm::tlm_dmi* Core::direct_access(u32 address, u32 size) {
  if (!grants_.find(Access::Read, address, size) &&
      grants_.request(*socket[0], Access::Read, address)) {
    choose_window();
  }
  return grants_.find(Access::Read, address, size);
}

void Core::revoke_direct_access(sc_dt::uint64 start, sc_dt::uint64 end) {
  grants_.revoke(start, end);
  forget_code();  // It may have come from any grant, such as that of a ROM with banks.
  choose_window();
}

void Core::choose_window() {
  const Window& ram = hart_.windows().ram();
  if (has_attached_ram_ || (ram.target != nullptr && ram.target != &plain_ram_)) return;
  RamView best;
  for (const auto& [start, grant] : grants_.grants()) {
    const RamView usable = within_margins(start, grant.get_end_address(), pointer_to(start, grant));
    if (is_plain(grant) && usable.bytes.size() > best.bytes.size()) best = usable;
  }
  if (best.range() != ram.in_place || best.bytes.data() != ram.at(best.base)) set_main_window(best);
}

void Core::set_main_window(RamView memory) {
  plain_ram_ = PlainMemory(memory);
  hart_.windows().ram() = Window(plain_ram_, memory.range());
  forget_code();
}

std::optional<u16> Core::fetch(u32 address) {
  u16 half = 0;
  if (const u8* code = hart_.windows().code_at(address, sizeof half)) {
    std::memcpy(&half, code, sizeof half);
    return half;
  }
  if (is_block_address(address)) return std::nullopt;
  if (const tlm::tlm_dmi* grant = direct_access(address, sizeof half)) {
    if (grant->get_read_latency() != sc_core::SC_ZERO_TIME) return std::nullopt;
    std::memcpy(&half, pointer_to(address, *grant), sizeof half);
    return half;
  }
  if (config_.times_all_fetches) return std::nullopt;
  tlm::tlm_generic_payload request;
  prepare_payload(request, tlm::TLM_READ_COMMAND, address, &half, sizeof half);
  if (socket->transport_dbg(request) != sizeof half) return std::nullopt;
  return half;
}

std::optional<u64> Core::timed_fetch(u32 address, u32& word) {
  if (is_block_address(address)) return std::nullopt;
  const tlm::tlm_dmi* const grant = grants_.find(Access::Read, address, sizeof word);
  if (grant == nullptr) return transfer(Access::Read, address, sizeof word, word);
  std::memcpy(&word, pointer_to(address, *grant), sizeof word);
  return clock_.cycles_in(grant->get_read_latency());
}

// No code runs from a block.
bool Core::is_block_address(u32 address) {
  return hart_.windows().find_other(address, 1) != nullptr;
}

std::optional<u64> Core::transfer(Access access, u32 address, u32 size, u32& value) {
  synchronize();
  sc_time delay = sc_core::SC_ZERO_TIME;
  prepare_payload(payload_, command_for(access), address, &value, size);
  socket->b_transport(payload_, delay);
  const u64 wait_cycles = clock_.cycles_in(sc_core::sc_time_stamp() + delay - local_time());
  notice_events();  // The access may have raised an interrupt or moved a timer.
  if (!payload_.is_response_ok()) return std::nullopt;
  if (payload_.is_dmi_allowed()) direct_access(address, size);
  return wait_cycles;
}

u64 Core::time() { return read_time ? read_time(local_time() - sc_core::sc_time_stamp()) : 0; }

}  // namespace pqvp::core

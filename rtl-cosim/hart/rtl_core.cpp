#include "rtl-cosim/hart/rtl_core.hpp"

#include <fmt/format.h>

#include <cstring>

#include "models/common/errors.hpp"
#include "rtl-cosim/hart/saved_state.hpp"
#include "rtl-cosim/hart/straps.hpp"

namespace pqvp::hart {
namespace {

using core::Cause;
using core::Halt;

constexpr u32 kDefaultBoot = 0x80000000;
constexpr u32 kBootAlignment = 256;  // Of a core that starts at an offset from its boot address.
// Enough cycles or instructions for a pending interrupt to take effect.
constexpr u64 kSettled = 32;
// More failed fetches in a row than a prefetcher makes past the end of memory.
constexpr u64 kMaxFailedFetches = 64;
constexpr u64 kMaxDrainCycles = 1000;
constexpr u64 kEndlessSleepCheckCycles = 1024;

constexpr u32 jump_by(u32 distance) {
  constexpr u32 kJal = 0x6f;
  return kJal | bits(distance, 20, 20) << 31 | bits(distance, 10, 1) << 21 |
         bits(distance, 11, 11) << 20 | bits(distance, 19, 12) << 12;
}

}  // namespace

RtlCore::RtlCore(core::Hart& hart, const std::filesystem::path& plugin, bool in_lockstep,
                 const CosimOptions& options, std::vector<AddressRange> byte_registers)
    : hart_(hart),
      cycles_(hart.state().totals.cycles),
      in_lockstep_(in_lockstep),
      memories_(hart.front_end() != nullptr ? &hart.front_end()->memories() : nullptr),
      byte_registers_(std::move(byte_registers)),
      options_(options),
      rtl_("core", plugin, options),
      instructions_(rtl_, "instr", {options.stall_seed, 1}),
      data_(rtl_, "data", {options.stall_seed, 2}),
      fence_stalls_(options.stall_seed, 3) {
  if (rtl_.has_port("x_issue_valid_o")) {
    offloads_.emplace(rtl_, Stalls(options.stall_seed, 4),
                      [this](const OffloadRequest& request) { return offload(request); });
  }
  if (rtl_.has_port("vector_i")) vector_ = &rtl_.input<u8, 1>("vector_i");
  if (rtl_.has_port("time_i")) time_ = &rtl_.input<u64>("time_i");
  if (rtl_.has_port("sleep_o")) sleeps_ = &rtl_.output<u8, 1>("sleep_o");
  drive_straps(rtl_, hart.csrs());
  offload_mode_ = find_offload_mode(rtl_, hart.csrs().protection());
  if (rtl_.has_port("slow_memory_i")) rtl_.input<u8, 1>("slow_memory_i") = memories_ != nullptr;
  if (!rtl_.has_port("boot_addr_i") && hart.state().pc != kDefaultBoot) {
    rtl_.refuse(fmt::format("the entry point is {:#010x}, and it lacks the port boot_addr_i",
                            hart.state().pc));
  }
  if (in_lockstep) require_rvfi("--lockstep core");
  if (host_calls_) require_rvfi(HostCallPorts::kFirst);
  drive_boot_address();
  rtl_.require_all_renames_used();
  rtl_.record_waves(options);
}

void RtlCore::require_rvfi(std::string_view feature) const {
  if (!rvfi_)
    rtl_.refuse(fmt::format("{} needs RVFI, and it lacks the port {}", feature, Rvfi::kFirst));
}

bool RtlCore::measures(std::string_view counter) const {
  if (counter == "sleep_cycles") return sleeps_ != nullptr;
  // RVFI does not show why an instruction was late, so the model's rules could only guess.
  if (memories_ != nullptr && (counter.ends_with("_hazards") || counter.ends_with("_cycles"))) {
    return counter == "stall_cycles" && sees_instructions();
  }
  return counter == "wait_cycles" || sees_instructions();
}

bool RtlCore::has_state() const {
  return rtl_.state_words() == kFullStateWords || rtl_.state_words() == state_words_of(hart_);
}

void RtlCore::require_switching() const {
  for (const std::string_view port : {Rvfi::kFirst, HaltPorts::kFirst, {"boot_addr_i"}}) {
    if (!rtl_.has_port(port)) rtl_.refuse(fmt::format("--rtl-from needs the port {}", port));
  }
  if (has_state()) return;
  rtl_.refuse(fmt::format("--rtl-from needs {} words of STATE, and it has {}",
                          state_words_of(hart_), rtl_.state_words()));
}

// A core with a boot offset cannot start just anywhere, so it first fetches a jump, as from a ROM.
void RtlCore::drive_boot_address() {
  const u32 entry = hart_.state().pc;
  const u32 offset = options_.core.boot_offset;
  const u32 address = offset != 0 ? entry & ~(kBootAlignment - 1) : entry;
  if (rtl_.has_port("boot_addr_i")) rtl_.input<u32>("boot_addr_i") = address;
  boot_jump_.reset();
  if (address + offset != entry) boot_jump_ = {address + offset, jump_by(entry - address - offset)};
  skips_retirement_ = boot_jump_.has_value();
}

void RtlCore::take_over() {
  drive_boot_address();
  const bool has_vector = hart_.csrs().has_vector() && vector_ != nullptr;
  if (has_vector) *vector_ = 1;
  if (halt_) halt_->request = 0;
  rtl_.assert_reset();
  instructions_.reset();
  data_.reset();
  if (offloads_) offloads_->reset();
  rtl_.release_reset();
  if (has_state()) rtl_.load_state(save_state(hart_, rtl_.state_words()));
  if (in_lockstep_)
    comparer_.emplace(hart_, offloads_.has_value(), has_vector, options_.core,
                      options_.is_users_rtl && !has_state());
  mirror_.restart();
  has_left_ = false;
  quiet_cycles_ = 0;
}

void RtlCore::set_leaving(bool leaving) {
  leaving_ = leaving;
  halt_->request = 0;
}

void RtlCore::run(u64 pause_at) {
  while (hart_.runs_on(pause_at)) {
    cycle();
    if (leaving_) try_to_leave();
    if (!has_left_) watch_progress();
  }
  const bool is_ending = hart_.halted() && hart_.halted()->reason == Halt::Reason::Requested;
  if ((is_ending || hart_.awaits_reset()) && !has_left_) drain();
}

void RtlCore::drive_inputs() {
  instructions_.drive();
  data_.drive();
  if (offloads_) offloads_->drive();
  if (time_ != nullptr) *time_ = hart_.port().time();
  if (fence_) fence_->acknowledge = 0;
  if (host_calls_) host_calls_->skip = 0;
  const u32 lines = hart_.csrs().interrupt_lines();
  if (!interrupts_) return;
  if (comparer_) comparer_->saw_interrupt_lines(lines);
  interrupts_->software = (lines & interrupt_bit(Cause::SoftwareInterrupt)) != 0;
  interrupts_->timer = (lines & interrupt_bit(Cause::TimerInterrupt)) != 0;
  interrupts_->external = (lines & interrupt_bit(Cause::ExternalInterrupt)) != 0;
}

void RtlCore::cycle() {
  drive_inputs();
  rtl_.settle();
  // Serve a host call first: until it is answered, it may show on RVFI as a trap.
  if (serve_host_call()) rtl_.settle();
  if (rvfi_ && rvfi_->valid != 0) retire();
  if (offloads_ && offloads_->serve()) rtl_.settle();
  if (serve_fence()) rtl_.settle();
  if (data_.serve([this](BusTransfer& request) { return transfer(request); })) rtl_.settle();
  if (halt_ && hart_.halted() && halt_->request == 0) {
    halt_->request = 1;
    rtl_.settle();
  }
  instructions_.serve([this](BusTransfer& request) { return fetch(request); });

  if (sleeps_ != nullptr && *sleeps_ != 0 && !(instructions_.is_at_rest() && data_.is_at_rest())) {
    throw Mismatch("core: sleep_o is high while an OBI port has a request or awaits a response");
  }
  instructions_.finish_cycle();
  data_.finish_cycle();
  if (offloads_) offloads_->finish_cycle();
  rtl_.clock_edge();
  ++cycles_;
}

void RtlCore::retire() {
  if (std::exchange(skips_retirement_, false)) return;
  const core::Instruction in = hart_.decoded(rvfi_->instruction);
  hart_.state().pc = rvfi_->pc;
  quiet_cycles_ = 0;
  may_halt_ = true;
  if (comparer_) {
    comparer_->check(*rvfi_, in);
    ++compared_;
  }
  // The report of a fault says which PMP entry or privilege level caused it.
  if (rvfi_->traps != 0 && hart_.csrs().protection().any() && has_state()) {
    load_protection(rtl_.save_state(), hart_.csrs());
  }
  mirror_.retire(*rvfi_, in);

  if (mirror_.self_jumps() % kSettled != kSettled - 1) return;
  if (!can_be_interrupted(interrupt_enables)) hart_.give_up(Halt::Reason::EndlessLoop);
}

bool RtlCore::can_be_interrupted(u32 (*enables)(std::span<const u32>)) {
  const u32 possible = interrupts_ ? hart_.port().possible_interrupts() : 0;
  if (!has_state()) return possible != 0;
  return (enables(rtl_.save_state()) & (possible | hart_.csrs().interrupt_lines())) != 0;
}

// Whether the core is waiting for the platform.
bool RtlCore::is_served() const {
  return data_.is_waiting() || fence_wait_ || (offloads_ && offloads_->is_working());
}

// A request that finds the port taken asks again, since one that comes before it may yet arrive.
bool RtlCore::is_turned_away(core::Requester requester, const core::Demand& demand) {
  if (!memories_->turns_away(requester, demand, static_cast<i64>(cycles_))) return false;
  quiet_cycles_ = 0;
  return true;
}

void RtlCore::read_code(BusTransfer& transfer) {
  if (const u8* code = hart_.windows().code_at(transfer.address, 4)) {
    std::memcpy(&transfer.data, code, 4);
    return;
  }
  const std::optional<u16> low = hart_.port().fetch(transfer.address);
  const std::optional<u16> high = hart_.port().fetch(transfer.address + 2);
  transfer.data = low.value_or(0) | u32{high.value_or(0)} << 16;
  const std::optional<u64> wait =
      low && high ? 0 : hart_.port().timed_fetch(transfer.address, transfer.data);
  transfer.failed = !wait;
  transfer.wait_cycles += transfer.own_wait = wait.value_or(0);
  if (transfer.failed) transfer.data = 0;
}

bool RtlCore::fetch(BusTransfer& transfer) {
  if (memories_ != nullptr) {
    const core::Demand demand = memories_->fetch_demand(transfer.address);
    if (is_turned_away(core::Requester::Fetch, demand)) return false;
    transfer.wait_cycles =
        memories_->serve_fetch(transfer.address, demand, static_cast<i64>(cycles_));
  }
  if (boot_jump_ && boot_jump_->first == transfer.address) {
    transfer.data = std::exchange(boot_jump_, std::nullopt)->second;
    return true;
  }
  read_code(transfer);
  if (comparer_) comparer_->saw_fetch(transfer);
  if (rvfi_) return true;

  // Without RVFI, fetches are the only sign of progress, and of a trap with no handler.
  quiet_cycles_ = 0;
  if (failed_fetches_ == 0) first_failed_fetch_ = transfer.address;
  failed_fetches_ = transfer.failed ? failed_fetches_ + 1 : 0;
  if (!transfer.failed) hart_.state().pc = transfer.address;
  if (failed_fetches_ < kMaxFailedFetches) return true;
  hart_.halt({.reason = Halt::Reason::NoHandler,
              .trap = core::Trap{Cause::Unknown, hart_.state().pc},
              .handler = first_failed_fetch_});
  return true;
}

bool RtlCore::transfer(BusTransfer& transfer) {
  const auto offset = static_cast<u32>(std::countr_zero(transfer.byte_enables));
  const auto size = static_cast<u32>(std::bit_width(transfer.byte_enables)) - offset;
  const u32 address = transfer.address + offset;
  if (memories_ != nullptr &&
      is_turned_away(core::Requester::Data, memories_->data_demand(address, 0))) {
    return false;
  }
  u32 value = transfer.writes ? transfer.data >> (8 * offset) : 0;
  // Some cores enable the whole word for every load, and pick the byte out themselves.
  has_narrowed_a_load_ |= !transfer.writes && size < 4;
  const auto holds_it = [&](AddressRange range) { return range.contains(address, size); };
  const std::optional<u64> wait =
      !has_narrowed_a_load_ && !transfer.writes && std::ranges::any_of(byte_registers_, holds_it)
          ? read_each_byte(address, value)
          : hart_.transfer(transfer.writes ? Access::Write : Access::Read, address, size, value);
  transfer.failed = !wait;
  transfer.wait_cycles = transfer.own_wait = wait.value_or(0);
  if (memories_ != nullptr && wait) {
    const core::Demand demand = memories_->data_demand(address, static_cast<u32>(*wait));
    transfer.wait_cycles =
        memories_->serve(core::Requester::Data, demand, static_cast<i64>(cycles_));
  }
  // The other lanes hold noise, as on a real bus.
  const u32 lanes = bits(~0U, 8 * size - 1, 0) << (8 * offset);
  if (!transfer.writes) transfer.data = value << (8 * offset) | (0xa5c3e1f7 & ~lanes);
  if (comparer_) comparer_->saw_transfer(transfer);

  if (wait && transfer.writes) hart_.after_store(address, size);
  if (wait || data_.reports_errors()) return true;
  const Cause cause = transfer.writes ? Cause::StoreFault : Cause::LoadFault;
  hart_.halt({.reason = Halt::Reason::NoErrorPort,
              .trap = core::Trap{cause, hart_.state().pc, address},
              .detail = "data_err_i"});
  return true;
}

std::optional<u64> RtlCore::read_each_byte(u32 address, u32& value) {
  u64 waited = 0;
  for (u32 lane = 0; lane < 4; ++lane) {
    u32 byte = 0;
    const std::optional<u64> wait = hart_.transfer(Access::Read, address + lane, 1, byte);
    if (!wait) return std::nullopt;
    waited += *wait;
    value |= byte << (8 * lane);
  }
  return waited;
}

OffloadResponse RtlCore::offload(const OffloadRequest& request) {
  const bool is_confined =
      offload_mode_ != nullptr && *offload_mode_ != static_cast<u8>(core::Privilege::Machine);
  if (is_confined && hart_.offload_reaches_memory(request.instruction)) return {};
  // Find this instruction's address for reports: it is a few ahead of the last one retired.
  core::HartState& state = hart_.state();
  const u32 next_to_retire = state.pc;
  for (u32 pc = state.pc, ahead = 0; ahead < 4; ++ahead) {
    const std::optional<core::Instruction> in = hart_.fetch(pc);
    if (!in) break;
    if (in->encoding == request.instruction) state.pc = pc;
    if (in->encoding == request.instruction) break;
    pc += in->length;
  }
  OffloadResponse response = hart_.offload(request);
  if (response.traps && !offloads_->signals_exceptions()) {
    hart_.halt({.reason = Halt::Reason::NoErrorPort,
                .trap = core::Trap{Cause{response.cause}, state.pc, response.trap_value},
                .detail = OffloadResponder::kExceptionPort});
  }
  state.pc = next_to_retire;
  const core::Demand demand =
      memories_ != nullptr ? memories_->take_coprocessor_demand() : core::Demand();
  if (comparer_) comparer_->saw_offload(request, response, demand);
  if (memories_ != nullptr) {
    response.cycles +=
        memories_->serve(core::Requester::Coprocessor, demand, static_cast<i64>(cycles_));
  }
  return response;
}

bool RtlCore::serve_host_call() {
  if (!host_calls_ || host_calls_->request == 0) return false;
  const std::optional<u32> result = hart_.call_host(host_calls_->pc);
  if (!result) return false;
  if (comparer_) comparer_->saw_host_call(*result);
  host_calls_->skip = 1;
  host_calls_->result = *result;
  return true;
}

bool RtlCore::serve_fence() {
  if (!fence_ || fence_->request == 0) return false;
  if (!fence_wait_) {
    fence_wait_ = hart_.fence_code();
    if (comparer_) comparer_->saw_code_fence(*fence_wait_);
  }
  if (*fence_wait_ != 0) {
    --*fence_wait_;
    return false;
  }
  if (fence_stalls_()) return false;
  fence_wait_.reset();
  fence_->acknowledge = 1;
  return true;
}

// Runs on until the RTL halts, because the store or call that ended the run has yet to retire.
void RtlCore::drain() {
  if (!halt_) return;
  for (u64 waited = 0; halt_->request == 0 || halt_->halted == 0;) {
    cycle();
    waited = is_served() ? 0 : waited + 1;
    if (waited > kMaxDrainCycles)
      throw Mismatch("core: the RTL hangs: it does not answer halt_req_i");
  }
  if (comparer_) comparer_->check_nothing_is_left();
}

void RtlCore::try_to_leave() {
  if (halt_->request == 0) {
    halt_->request = may_halt_;
    return;
  }
  if (halt_->halted == 0) return;
  const std::vector<u32> words = rtl_.save_state();
  // An interrupt shows on RVFI only with its handler's first instruction, so wait for that.
  if (may_be_interrupted_at(words, hart_.state().pc) && (sleeps_ == nullptr || *sleeps_ == 0)) {
    may_halt_ = false;
    halt_->request = 0;
    return;
  }
  if (comparer_) comparer_->check_nothing_is_left();
  finish();
  load_state(words, hart_);
  if (memories_ != nullptr) hart_.front_end()->restart(cycles_);
  if (mirror_.last_was_wfi()) hart_.fall_asleep();
  comparer_.reset();
  leaving_ = false;
  has_left_ = true;
  on_left();
}

void RtlCore::watch_progress() {
  if (sleeps_ != nullptr && *sleeps_ != 0) return sleep();
  sleeping_cycles_ = 0;
  quiet_cycles_ = is_served() ? 0 : quiet_cycles_ + 1;
  if (quiet_cycles_ < options_.watchdog_cycles) return;
  quiet_cycles_ = 0;
  // A core with no sleep output may be in wfi, so this is no hang if an interrupt can still come.
  if (sleeps_ == nullptr && can_be_interrupted(wake_up_enables)) return;
  throw Mismatch(fmt::format(
      "core: the RTL hangs: it has {} nothing for {} cycles (the limit is core.watchdog){}",
      rvfi_ ? "retired" : "fetched", options_.watchdog_cycles,
      offloads_ && offloads_->awaits_commit() ? "; its offer on CV-X-IF lacks a commit" : ""));
}

void RtlCore::sleep() {
  quiet_cycles_ = 0;
  ++hart_.state().totals.sleep_cycles;
  if (++sleeping_cycles_ < kSettled) return;
  // Beside a module with an event in every cycle there is nothing to skip, so look only now and
  // then.
  if (cycles_ >= hart_.deadline() && sleeping_cycles_ % kEndlessSleepCheckCycles != 0) return;
  if (!can_be_interrupted(wake_up_enables)) return hart_.give_up(Halt::Reason::EndlessWait);

  if (cycles_ >= hart_.deadline()) return;
  const u64 slept = hart_.deadline() - cycles_;
  cycles_ += slept;
  hart_.state().totals.sleep_cycles += slept;
  sleeping_cycles_ = 0;
  count_in_rtl(slept);
}

void RtlCore::skipped(u64 cycles) {
  if (comparer_) comparer_->saw_skip(cycles);
  count_in_rtl(cycles);
}

void RtlCore::count_in_rtl(u64 cycles) {
  if (!has_state()) return;
  std::vector<u32> words = rtl_.save_state();
  pass_cycles(words, cycles);
  rtl_.load_state(words);
}

void RtlCore::finish() {
  if (comparer_ && options_.compares_cycles) comparer_->check_cycles();
}

}  // namespace pqvp::hart

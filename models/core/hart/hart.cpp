#include "models/core/hart/hart.hpp"

#include <cstring>

#include "models/common/vector_encoding.hpp"
#include "models/core/profile/execution_counts.hpp"
#include "models/core/profile/profiler.hpp"

namespace pqvp::core {
namespace {

constexpr unsigned kA0 = 10;
constexpr unsigned kA1 = 11;
// The instructions on either side of a semihosting ebreak.
constexpr u32 kSemihostingEntry = 0x01f01013;  // slli x0, x0, 31
constexpr u32 kSemihostingExit = 0x40705013;   // srai x0, x0, 7

static_assert(std::endian::native == std::endian::little, "guest memory is used in place");

}  // namespace

Hart::Hart(HartPort& port, TimingModel timing, u32 reset_pc, Extensions extensions,
           Protection protection)
    : csrs_(state().totals, extensions, protection), port_(port) {
  state().timing = Timing(timing);
  state().pc = reset_pc;
  context_.vector_status = &csrs_.vector_status();
  context_.csrs = &csrs_;
  context_.owner = this;
  if (protection.pmp_regions != 0) context_.pmp = &csrs_.pmp();
  state().pipeline = kRedirected;
}

void Hart::attach(MemorySystem& memories) {
  context_.front_end = &front_end_.emplace(memories, [this](u32 pc) {
    const std::optional<u16> half = port_.fetch(pc);
    return half && is_compressed(*half);
  });
}

void Hart::halt(Halt why) {
  // A mismatch overrides an earlier halt, since RTL can fail while it retires the last instruction.
  if (!halt_ || awaits_reset() || why.reason == Halt::Reason::Mismatch) halt_ = std::move(why);
}

void Hart::resume() {
  halt_.reset();
  trap_watch_ = {};
}

void Hart::reset(u32 pc) {
  state().x = {};
  state().pc = pc;
  state().pipeline = kRedirected;
  csrs_.reset();
  reservation().reset();
  resume();
  wake();
  if (!front_end_) return;
  front_end_->memories().cache().invalidate();
  front_end_->restart(state().totals.cycles);
}

void Hart::step_singly_for(const Observer& observer, bool wanted) {
  if (wanted) {
    single_steppers_.insert(&observer);
  } else {
    single_steppers_.erase(&observer);
  }
}

template <class Work>
void Hart::charge_to(u32 pc, Work work) {
  if (context_.profiler != nullptr) context_.profiler->begin_step();
  work();
  if (context_.profiler != nullptr) context_.profiler->end_step(pc);
}

inline void Hart::account(const Instruction& in, bool branch_taken) {
  state().history.note(state().pc);
  state().timing.charge(in, state().pc, branch_taken, state().pipeline, state().totals);
}

bool Hart::attend_now() {
  const bool sleeps = idle_ == Idle::Asleep && !csrs_.wake_up_pending();
  const u32 wfi = state().pc - 4;
  charge_to(sleeps ? wfi : state().pc, [&] { sleeps ? sleep() : idle_or_take_interrupt(); });
  return true;
}

void Hart::idle_or_take_interrupt() {
  const Idle idle = std::exchange(idle_, Idle::No);
  if (csrs_.interrupt_due()) {
    raise(csrs_.most_urgent_interrupt(), 0);
  } else if (idle == Idle::Spinning) {
    spin();
  }
}

void Hart::give_up(Halt::Reason reason) {
  host_->stuck();
  halt({.reason = reason, .trap = trap_watch_.open_trap()});
}

void Hart::sleep() {
  if ((csrs_.wake_up_enables() & port_.possible_interrupts()) == 0)
    return give_up(Halt::Reason::EndlessWait);
  state().totals.sleep_cycles += deadline_ - state().totals.cycles;
  state().totals.cycles = deadline_;
}

// Fast-forwards a jump to itself through all its iterations that start before the deadline.
void Hart::spin() {
  if ((csrs_.interrupt_enables() & port_.possible_interrupts()) == 0)
    return give_up(Halt::Reason::EndlessLoop);
  if (front_end_) return;  // Its rounds need not all cost the same, so each one is run.
  const bool is_branch = spinning_on_.kind() == Kind::Branch;
  Tally round;
  state().pipeline = kRedirected;
  state().timing.charge(spinning_on_, state().pc, is_branch, state().pipeline, round);
  const u64 times = (deadline_ - state().totals.cycles - 1) / round.cycles + 1;
  state().history.note(state().pc);
  state().totals.cycles += round.cycles * times;
  state().totals.add(round.events, times);
  if (context_.executions != nullptr) context_.executions->add(spinning_on_, state().pc, times);
}

std::optional<Instruction> Hart::fetch(u32 pc) {
  if (const u8* code = context_.windows.code_at(pc, 4)) {
    u32 encoding = 0;
    std::memcpy(&encoding, code, 4);
    return decoded(encoding);
  }
  const std::optional<u16> low = port_.fetch(pc);
  if (!low) return std::nullopt;
  if (is_compressed(*low)) return decode(*low, extensions());
  const std::optional<u16> high = port_.fetch(pc + 2);
  if (!high) return std::nullopt;
  return decode(*low | u32{*high} << 16, extensions());
}

// Like fetch(), but falls back on a timed fetch and counts its wait.
std::optional<Instruction> Hart::fetch_anywhere(u32 pc, u32& failed_at) {
  if (const std::optional<Instruction> in = fetch(pc)) return in;
  u32 encoding = 0;
  u32 word = 0;
  bool has_word = false;
  for (const u32 offset : {0, 2}) {
    failed_at = pc + offset;
    std::optional<u16> half = port_.fetch(failed_at);
    if (!half && (!has_word || failed_at % 4 == 0)) {
      const std::optional<u64> wait = port_.timed_fetch(failed_at & ~3U, word);
      if (!wait) return std::nullopt;
      state().totals.cycles += *wait;
      state().totals.wait_cycles += *wait;
      has_word = true;
    }
    encoding |= u32{half.value_or(static_cast<u16>(word >> failed_at % 4 * 8))} << offset * 8;
    if (is_compressed(encoding)) break;
  }
  return decode(encoding, extensions());
}

void Hart::step() {
  const u32 pc = state().pc;
  const auto refuse = [&](u32 half) { charge_to(pc, [&] { raise(Cause::FetchFault, half); }); };
  if (!may_fetch(pc, 2)) return refuse(pc);
  std::optional<Instruction> in = fetch(pc);
  if (!in) {
    charge_to(pc, [&] {
      u32 failed_at = 0;
      in = fetch_anywhere(pc, failed_at);
      if (!in) raise(Cause::FetchFault, failed_at);
    });
  }
  if (in) may_fetch(pc, in->length) ? execute(*in) : refuse(pc + 2);
}

void Hart::perform_observed(const Instruction& in) {
  const auto interrupts = [&in](Observer* observer) { return observer->before(in); };
  if (std::ranges::any_of(observers_, interrupts) || halt_) return;
  const u32 pc = state().pc;
  const u64 retired = state().totals.events[kRetired];
  written_ = in.rd;
  charge_to(pc, [&] { perform(in); });
  if (state().totals.events[kRetired] == retired) return;
  const bool jumps = is_jump(in) || in.kind() == Kind::Mret;
  if (jumps && context_.profiler != nullptr) context_.profiler->jumped(in, pc);
  Instruction done = in;
  done.rd = written_;
  for (Observer* observer : observers_) observer->retired(done, pc);
}

void Hart::perform(const Instruction& in) {
  if (front_end_) front_end_->begin(in, state().pc, state().pipeline, state().totals);
  const Row& row = in.row();
  const u32 a = state().x[in.rs1];
  const u32 b = state().x[in.rs2];
  switch (row.kind) {
    case Kind::Alu: return retire(in, row.compute(a, b));
    case Kind::AluImm:
      // The instructions that begin and end a region are not counted in it.
      if (ends_region(in)) host_->end_region();
      retire(in, row.compute(a, in.imm));
      if (begins_region(in)) host_->begin_region(a);
      return;
    case Kind::Divide:
      return retire(in, row.compute(a, b), state().timing.divide_stall(is_signed_divide(row), b));
    case Kind::Lui: return retire(in, in.imm);
    case Kind::Auipc: return retire(in, state().pc + in.imm);
    case Kind::Load: return execute_load(in);
    case Kind::Store: return execute_store(in);
    case Kind::Branch:
      return row.compute(a, b) != 0 ? jump(in, state().pc + in.imm) : retire(in, 0);
    case Kind::Jal: return jump(in, state().pc + in.imm);
    case Kind::Jalr: return jump(in, (a + in.imm) & ~1U);
    case Kind::Csr: return execute_csr(in);
    case Kind::Fence: return retire(in, 0);
    case Kind::FenceI: return retire(in, 0, fence_code());
    case Kind::Ebreak: return execute_ebreak(in);
    case Kind::Ecall:
    case Kind::Mret:
    case Kind::Wfi: return execute_privileged(in);
    case Kind::LoadReserved:
    case Kind::StoreConditional:
    case Kind::Amo: return execute_atomic(in);
    case Kind::Offload: return execute_offload(in);
    case Kind::Illegal: return raise(Cause::IllegalInstruction, in.encoding);
  }
}

[[gnu::noinline]] void Hart::note_sp(const Instruction& in, u32 result) {
  StackMark& mark = state().stack;
  if (StackMark::may_lower(in)) mark.note(state().x[StackMark::origin_of(in)], result);
  if (stack_listener_ != nullptr && mark.watches(in)) stack_listener_->replacing(in, result);
}

[[gnu::flatten]] void Hart::retire(const Instruction& in, u32 result, u64 stall) {
  account(in, false);
  state().totals.cycles += stall;
  if (in.rd == StackMark::kSp) note_sp(in, result);
  if (in.rd != 0) state().x[in.rd] = result;
  written_ = in.rd;
  state().pc += in.length;
}

void Hart::jump(const Instruction& in, u32 target) {
  if ((target & misaligned_bits(extensions())) != 0) return raise(Cause::FetchMisaligned, target);
  account(in, in.kind() == Kind::Branch);
  if (front_end_) front_end_->abandon_path(state().totals.cycles);
  if (in.rd != 0) state().x[in.rd] = state().pc + in.length;
  if (target == state().pc && (in.rd == 0 || in.rd != in.rs1)) {
    idle_ = Idle::Spinning;
    spinning_on_ = in;
  }
  state().pc = target;
}

bool Hart::halt_unless_handled(Trap trap, u32 handler) {
  trap.privilege = is_data_fault(trap.cause) ? csrs_.data_privilege() : csrs_.privilege();
  u32 word = 0;
  std::optional<Halt> stuck =
      port_.fetch(handler) || port_.timed_fetch(handler, word)
          ? trap_watch_.entered(trap, state())
          : Halt{.reason = Halt::Reason::NoHandler, .trap = trap, .handler = handler};
  if (stuck) halt(*stuck);
  return stuck.has_value();
}

void Hart::raise(Cause cause, u32 value) {
  const Trap trap{cause, state().pc, value};
  const u32 handler = csrs_.handler_for(cause);
  for (Observer* observer : observers_) observer->trapped(trap);
  if (halt_unless_handled(trap, handler)) return;

  if (stack_listener_ != nullptr) stack_listener_->trapped();
  csrs_.enter(trap);
  reservation().reset();
  state().pc = handler;
  state().pipeline = kRedirected;
  const Timing& timing = state().timing;
  if (cause == Cause::IllegalInstruction) {
    state().totals.cycles += timing.illegal_instruction_cycles(value);
  } else {
    state().totals.cycles +=
        is_interrupt(cause) ? timing.interrupt_cycles() : timing.exception_cycles();
  }
  if (context_.profiler != nullptr) context_.profiler->trapped(trap.pc);
}

std::optional<u64> Hart::transfer(Access access, u32 address, u32 size, u32& value, u64 delay) {
  std::optional<u64> wait;
  if (Window* window = context_.windows.find(address, size)) {
    failed_at_ = address;
    if (std::exchange(context_.pending.kind, {}) == PendingAnswer::Kind::BusError) return wait;
    const RangeOutcome outcome =
        window->transfer(access, address, {reinterpret_cast<u8*>(&value), size},
                         state().totals.cycles + delay, state().timing.transfer_cycles());
    if (!outcome.failed_at) wait = outcome.wait;
    failed_at_ = outcome.failed_at.value_or(0);
  } else if (context_.windows.transfer_quietly(access, address, size, value,
                                               state().totals.cycles)) {
    wait = 0;
  } else {
    wait = port_.transfer(access, address, size, value);
  }
  if (!wait) return wait;
  state().totals.wait_cycles += *wait;
  for (Observer* observer : observers_) observer->accessed(access, address, size, value);
  return wait;
}

// A transfer for the hart's own instruction, which also waits for the memory and its port.
inline std::optional<u64> Hart::move_data(Access access, u32 address, u32 size, u32& value,
                                          u64 delay) {
  const std::optional<u64> own_wait = transfer(access, address, size, value, delay);
  if (!own_wait || !front_end_) return own_wait;
  const Demand demand = front_end_->memories().data_demand(address, static_cast<u32>(*own_wait),
                                                           crosses_word(address, size) ? 2 : 1);
  const u64 wait = front_end_->move_data(demand, state().totals.cycles + delay);
  state().totals.wait_cycles += wait - *own_wait;
  return wait;
}

void Hart::after_store(u32 address, u32 size) {
  if (context_.guards.watched.overlaps(address, size)) host_->watched_store(address, size);
}

// The address of the part of an access that has just failed, which is what mtval takes.
u32 Hart::failed_part(u32 address, u32 size) {
  if (!crosses_word(address, size)) return address;
  if (context_.windows.find(address, size) != nullptr) return failed_at_;
  return port_.upper_word_failed(address) ? (address | 3) + 1 : address;
}

void Hart::execute_load(const Instruction& in) {
  const u32 address = state().x[in.rs1] + in.imm;
  const u32 size = access_size(in.row());
  if (!permits(Access::Read, address, size)) return raise(Cause::LoadFault, address);
  u32 value = 0;
  const std::optional<u64> wait = move_data(Access::Read, address, size, value, request_delay(in));
  if (!wait) return raise(Cause::LoadFault, failed_part(address, size));
  retire(in, in.row().compute(value, 0), *wait + state().timing.misalignment_stall(address, size));
  state().timing.note_misalignment(address, size, state().pipeline);
}

void Hart::execute_store(const Instruction& in) {
  const u32 address = state().x[in.rs1] + in.imm;
  const u32 size = access_size(in.row());
  if (!permits(Access::Write, address, size)) return raise(Cause::StoreFault, address);
  u32 value = state().x[in.rs2];
  const std::optional<u64> wait = move_data(Access::Write, address, size, value, request_delay(in));
  if (!wait) return raise(Cause::StoreFault, failed_part(address, size));
  retire(in, 0, *wait + state().timing.misalignment_stall(address, size));
  state().timing.note_misalignment(address, size, state().pipeline);
  after_store(address, size);
}

void Hart::execute_atomic(const Instruction& in) {
  const u32 address = state().x[in.rs1];
  const bool only_reads = in.kind() == Kind::LoadReserved;
  if (address % 4 != 0) {
    return raise(only_reads ? Cause::LoadMisaligned : Cause::StoreMisaligned, address);
  }
  const bool is_reserved = in.kind() != Kind::StoreConditional || reservation() == address;
  if (is_reserved && !permits(only_reads ? Access::Read : Access::Write, address, 4)) {
    return raise(only_reads ? Cause::LoadFault : Cause::StoreFault, address);
  }

  u32 result = 0;
  u32 stored = state().x[in.rs2];
  u64 stall = 0;
  u64 delay = request_delay(in);
  if (in.kind() == Kind::StoreConditional) {
    reservation().reset();
    if (!is_reserved) return retire(in, 1);
  } else {
    const std::optional<u64> wait = move_data(Access::Read, address, 4, result, delay);
    if (!wait) return raise(only_reads ? Cause::LoadFault : Cause::StoreFault, address);
    stall = *wait;
    if (only_reads) {
      reservation() = address;
      return retire(in, result, stall);
    }
    stored = in.row().compute(result, stored);
    delay += stall + state().timing.transfer_cycles();
  }
  const std::optional<u64> wait = move_data(Access::Write, address, 4, stored, delay);
  if (!wait) return raise(Cause::StoreFault, address);
  retire(in, result, stall + *wait);
  after_store(address, 4);
}

void Hart::execute_csr(const Instruction& in) {
  const u32 source = bits(in.encoding, 19, 15);
  const u32 operand = in.row().format == Format::CsrImm ? source : state().x[source];
  const bool writes = writes_csr(in);
  // Charge the hazard stall first, because a counter that is read here must include it.
  if (state().pipeline.loaded != 0 || state().pipeline.redirected) {
    Tally delay;
    state().timing.charge_delay(in, state().pc, state().pipeline, delay);
    state().totals.cycles += delay.cycles;
    state().totals.add(delay.events);
  }
  const std::optional<u32> old = csrs_.read(in.imm, port_.time());
  if (!old || !csrs_.may_access(in.imm) || (writes && is_read_only_csr(in.imm))) {
    return raise(Cause::IllegalInstruction, in.encoding);
  }
  if (!writes) return retire(in, *old);
  // A write to a counter overrides this instruction's own increment, in both halves.
  const std::optional<u32> other_half = other_half_of(in.imm);
  const u32 kept = other_half ? csrs_.read(*other_half, 0).value_or(0) : 0;
  retire(in, *old);
  csrs_.write(in.imm, in.row().compute(*old, operand));
  if (other_half) csrs_.write(*other_half, kept);
}

void Hart::execute_privileged(const Instruction& in) {
  const bool is_user = csrs_.privilege() == Privilege::User;
  if (in.kind() == Kind::Ecall) {
    raise(is_user ? Cause::UserEnvironmentCall : Cause::EnvironmentCall, 0);
  } else if (in.kind() == Kind::Wfi && csrs_.may_wait()) {
    fall_asleep();
    retire(in, 0);
  } else if (is_user) {
    raise(Cause::IllegalInstruction, in.encoding);
  } else {
    account(in, false);
    state().pc = csrs_.leave();
    reservation().reset();
    trap_watch_.returned(state());
    if (stack_listener_ != nullptr) stack_listener_->returned_from_trap();
  }
}

u64 Hart::fence_code() {
  MemoryTarget* const ram = context_.windows.ram().target;
  const u64 wait = ram != nullptr ? ram->write_back() : 0;
  state().totals.wait_cycles += wait;
  code_fenced_ = true;
  if (front_end_) front_end_->memories().cache().invalidate();
  return wait;
}

std::optional<u32> Hart::call_host(u32 pc) {
  const auto holds = [this](u32 address, u32 encoding) {
    u32 failed_at = 0;
    const std::optional<Instruction> neighbour = fetch_anywhere(address, failed_at);
    return neighbour && neighbour->encoding == encoding;
  };
  if (!holds(pc - 4, kSemihostingEntry) || !holds(pc + 4, kSemihostingExit)) return std::nullopt;
  return host_->host_call(state().x[kA0], state().x[kA1]);
}

void Hart::execute_ebreak(const Instruction& in) {
  const std::optional<u32> result = in.length == 4 ? call_host(state().pc) : std::nullopt;
  if (!result) return raise(Cause::Breakpoint, 0);
  state().x[kA0] = *result;
  retire(in, 0);
  written_ = kA0;
}

OffloadResponse Hart::offload(const OffloadRequest& request) {
  PendingAnswer& pending = context_.pending;
  const bool is_answered = std::exchange(pending.kind, {}) == PendingAnswer::Kind::Offload;
  if (pending.error) std::rethrow_exception(std::exchange(pending.error, nullptr));
  OffloadResponse response = is_answered ? pending.response : port_.offload(request);
  rejected_ = response.accepted ? std::nullopt : std::optional(request.instruction);
  if (response.accepted) response.cycles = std::max<u64>(response.cycles, 1);
  state().totals.wait_cycles += response.cycles - (response.accepted ? 1 : 0);
  return response;
}

bool Hart::offload_reaches_memory(u32 instruction) const {
  const VectorClass kind = csrs_.has_vector() ? vector_class(instruction) : VectorClass::None;
  if (kind != VectorClass::None) return kind >= VectorClass::Load;
  return !offload_leaves_memory_alone || !offload_leaves_memory_alone(instruction);
}

bool Hart::may_offer(u32 instruction) {
  if (csrs_.is_confined() && offload_reaches_memory(instruction)) return false;
  if (!csrs_.has_vector()) return vector_class(instruction) != VectorClass::Csr;
  return csrs_.vector_status() != VectorStatus::Off || !is_vector_instruction(instruction);
}

void Hart::execute_offload(const Instruction& in) {
  if (!may_offer(in.encoding)) {
    rejected_.reset();
    return raise(Cause::IllegalInstruction, in.encoding);
  }
  const OffloadResponse response =
      offload({in.encoding, {state().x[in.rs1], state().x[in.rs2], state().x[in.rs3]}});
  if (!response.accepted) {
    state().totals.cycles += response.cycles;
    return raise(Cause::IllegalInstruction, in.encoding);
  }
  if (csrs_.has_vector() && is_vector_instruction(in.encoding)) {
    csrs_.vector_status() = VectorStatus::Dirty;
  }
  Instruction done = in;
  if (!response.writes_rd) done.rd = 0;
  const u64 stall = response.cycles - 1;
  const u64 wait =
      front_end_ ? front_end_->offload(front_end_->memories().take_coprocessor_demand(), stall) : 0;
  state().totals.wait_cycles += wait;
  if (!response.traps) return retire(done, response.result, stall + wait);
  state().totals.cycles += stall + wait;
  raise(Cause{bits(response.cause, 5, 0)}, response.trap_value);
}

}  // namespace pqvp::core

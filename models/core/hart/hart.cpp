#include "models/core/hart/hart.hpp"

#include <cstring>

#include "models/common/vector_encoding.hpp"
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

Hart::Hart(HartPort& port, TimingModel timing, u32 reset_pc, u8 extensions)
    : port_(port), extensions_(extensions) {
  state_.timing = Timing(timing);
  state_.pc = reset_pc;
  state_.vector.status = &csrs_.vector_status();
  state_.pipeline = kRedirected;
}

void Hart::halt(Halt why) {
  // RTL may still go wrong while it retires the instruction that ended the run.
  if (!halt_ || why.reason == Halt::Reason::Mismatch) halt_ = std::move(why);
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
  if (state_.profiler != nullptr) state_.profiler->begin_step();
  work();
  if (state_.profiler != nullptr) state_.profiler->end_step(pc);
}

bool Hart::attend_now() {
  const bool sleeps = idle_ == Idle::Asleep && !csrs_.wake_up_pending();
  const u32 wfi = state_.pc - 4;
  charge_to(sleeps ? wfi : state_.pc, [&] { sleeps ? sleep() : idle_or_take_interrupt(); });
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
  state_.totals.sleep_cycles += deadline_ - state_.totals.cycles;
  state_.totals.cycles = deadline_;
}

// Does at once all the rounds of a jump to itself that start before the deadline.
void Hart::spin() {
  if ((csrs_.interrupt_enables() & port_.possible_interrupts()) == 0)
    return give_up(Halt::Reason::EndlessLoop);
  const bool is_branch = spinning_on_.kind() == Kind::Branch;
  Tally round;
  state_.timing.charge(spinning_on_, state_.pc, is_branch, state_.pipeline, round);
  account(spinning_on_, is_branch, (deadline_ - state_.totals.cycles - 1) / round.cycles + 1);
}

std::optional<Instruction> Hart::fetch(u32 pc) {
  if (state_.window.contains(pc, 4)) {
    u32 encoding = 0;
    std::memcpy(&encoding, state_.window.at(pc), 4);
    if (is_compressed(encoding)) encoding &= 0xffff;
    Instruction& known = decoded_[(encoding * 0x9e3779b1U >> 16) % kDecodedInstructions];
    if (known.encoding != encoding) known = decode(encoding, extensions_);
    return known;
  }
  const std::optional<u16> low = port_.fetch(pc);
  if (!low) return std::nullopt;
  if (is_compressed(*low)) return decode(*low);
  const std::optional<u16> high = port_.fetch(pc + 2);
  if (!high) return std::nullopt;
  return decode(*low | u32{*high} << 16, extensions_);
}

void Hart::step() {
  if (const std::optional<Instruction> in = fetch(state_.pc)) {
    execute(*in);
  } else {
    const u32 pc = state_.pc;
    charge_to(pc, [&] { raise(Cause::FetchFault, port_.fetch(pc) ? pc + 2 : pc); });
  }
}

void Hart::perform_observed(const Instruction& in) {
  const auto interrupts = [&in](Observer* observer) { return observer->before(in); };
  if (std::ranges::any_of(observers_, interrupts) || halt_) return;
  const u32 pc = state_.pc;
  const u64 retired = state_.totals.events[kRetired];
  written_ = in.rd;
  charge_to(pc, [&] { perform(in); });
  if (state_.totals.events[kRetired] == retired) return;
  const bool jumps = is_jump(in) || in.kind() == Kind::Mret;
  if (jumps && state_.profiler != nullptr) state_.profiler->jumped(in, pc);
  Instruction done = in;
  done.rd = written_;
  for (Observer* observer : observers_) observer->retired(done, pc);
}

void Hart::perform(const Instruction& in) {
  const Row& row = in.row();
  const u32 a = state_.x[in.rs1];
  const u32 b = state_.x[in.rs2];
  switch (row.kind) {
    case Kind::Alu: return retire(in, row.compute(a, b));
    case Kind::AluImm:
      // Neither hint counts towards its own region.
      if (ends_region(in)) host_->end_region();
      retire(in, row.compute(a, in.imm));
      if (begins_region(in)) host_->begin_region(a);
      return;
    case Kind::Divide:
      return retire(in, row.compute(a, b), state_.timing.divide_stall(is_signed_divide(row), b));
    case Kind::Lui: return retire(in, in.imm);
    case Kind::Auipc: return retire(in, state_.pc + in.imm);
    case Kind::Load: return execute_load(in);
    case Kind::Store: return execute_store(in);
    case Kind::Branch: return row.compute(a, b) != 0 ? jump(in, state_.pc + in.imm) : retire(in, 0);
    case Kind::Jal: return jump(in, state_.pc + in.imm);
    case Kind::Jalr: return jump(in, (a + in.imm) & ~1U);
    case Kind::Csr: return execute_csr(in);
    case Kind::Fence: return retire(in, 0);
    case Kind::FenceI: return retire(in, 0, fence_code());
    case Kind::Ecall: return raise(Cause::EnvironmentCall, 0);
    case Kind::Ebreak: return execute_ebreak(in);
    case Kind::Mret:
      account(in, false);
      state_.pc = csrs_.leave();
      reservation_.reset();
      return trap_watch_.returned(state_);
    case Kind::Wfi: fall_asleep(); return retire(in, 0);
    case Kind::LoadReserved:
    case Kind::StoreConditional:
    case Kind::Amo: return execute_atomic(in);
    case Kind::Offload: return execute_offload(in);
    case Kind::Illegal: return raise(Cause::IllegalInstruction, in.encoding);
  }
}

void Hart::account(const Instruction& in, bool branch_taken, u64 times) {
  Tally tally;
  state_.trail.note(state_.pc);
  state_.timing.charge(in, state_.pc, branch_taken, state_.pipeline, tally);
  state_.totals.cycles += tally.cycles * times;
  state_.totals.add(tally.events, times);
}

void Hart::retire(const Instruction& in, u32 result, u64 stall) {
  account(in, false);
  state_.totals.cycles += stall;
  if (in.rd != 0) state_.x[in.rd] = result;
  written_ = in.rd;
  state_.pc += in.length;
}

void Hart::jump(const Instruction& in, u32 target) {
  account(in, in.kind() == Kind::Branch);
  if (in.rd != 0) state_.x[in.rd] = state_.pc + in.length;
  if (target == state_.pc && (in.rd == 0 || in.rd != in.rs1)) {
    idle_ = Idle::Spinning;
    spinning_on_ = in;
  }
  state_.pc = target;
}

bool Hart::halt_unless_handled(const Trap& trap, u32 handler) {
  std::optional<Halt> stuck =
      port_.fetch(handler)
          ? trap_watch_.entered(trap, state_)
          : Halt{.reason = Halt::Reason::NoHandler, .trap = trap, .handler = handler};
  if (stuck) halt(*stuck);
  return stuck.has_value();
}

void Hart::raise(Cause cause, u32 value) {
  const Trap trap{cause, state_.pc, value};
  const u32 handler = csrs_.handler_for(cause);
  for (Observer* observer : observers_) observer->trapped(trap);
  if (halt_unless_handled(trap, handler)) return;

  csrs_.enter(trap);
  reservation_.reset();
  state_.pc = handler;
  state_.pipeline = kRedirected;
  const Timing& timing = state_.timing;
  if (cause == Cause::IllegalInstruction) {
    state_.totals.cycles += timing.illegal_instruction_cycles(value);
  } else {
    state_.totals.cycles +=
        is_interrupt(cause) ? timing.interrupt_cycles() : timing.exception_cycles();
  }
  if (state_.profiler != nullptr) state_.profiler->trapped(trap.pc);
}

std::optional<u64> Hart::transfer(Access access, u32 address, u32 size, u32& value, u64 delay) {
  const std::span bytes(reinterpret_cast<u8*>(&value), size);
  std::optional<u64> wait = 0;
  if (MappedLink& link = state_.mapped; link.addresses.contains(address, size)) {
    if (std::exchange(link.has_failed, false)) return std::nullopt;
    wait = link.port.transfer(access, address, bytes, state_.totals.cycles + delay,
                              state_.timing.transfer_cycles());
  } else if (!state_.window.contains(address, size)) {
    wait = port_.transfer(access, address, size, value);
  } else if (DataCache* cache = state_.cache.target) {
    wait = cache->transfer_words(access, address, bytes);
    state_.cache.observe(address, size);
  } else if (access == Access::Read) {
    std::memcpy(&value, state_.window.at(address), size);
  } else {
    std::memcpy(state_.window.at(address), &value, size);
  }
  if (!wait) return wait;
  state_.totals.wait_cycles += *wait;
  for (Observer* observer : observers_) observer->accessed(access, address, size, value);
  return wait;
}

void Hart::after_store(u32 address, u32 size) {
  if (state_.watched.overlaps(address, size)) host_->watched_store(address, size);
}

// The address of the part of an access that has just failed, which is what mtval takes.
u32 Hart::failed_part(u32 address, u32 size) {
  if (!crosses_word(address, size)) return address;
  if (state_.mapped.addresses.contains(address, size)) return state_.mapped.port.failed_at();
  return port_.upper_word_failed(address) ? (address | 3) + 1 : address;
}

void Hart::execute_load(const Instruction& in) {
  const u32 address = state_.x[in.rs1] + in.imm;
  const u32 size = access_size(in.row());
  u32 value = 0;
  const std::optional<u64> wait = transfer(Access::Read, address, size, value, request_delay(in));
  if (!wait) return raise(Cause::LoadFault, failed_part(address, size));
  retire(in, in.row().compute(value, 0), *wait + state_.timing.misalignment_stall(address, size));
  state_.timing.note_misalignment(address, size, state_.pipeline);
}

void Hart::execute_store(const Instruction& in) {
  const u32 address = state_.x[in.rs1] + in.imm;
  const u32 size = access_size(in.row());
  u32 value = state_.x[in.rs2];
  const std::optional<u64> wait = transfer(Access::Write, address, size, value, request_delay(in));
  if (!wait) return raise(Cause::StoreFault, failed_part(address, size));
  retire(in, 0, *wait + state_.timing.misalignment_stall(address, size));
  state_.timing.note_misalignment(address, size, state_.pipeline);
  after_store(address, size);
}

void Hart::execute_atomic(const Instruction& in) {
  const u32 address = state_.x[in.rs1];
  const bool only_reads = in.kind() == Kind::LoadReserved;
  if (address % 4 != 0) {
    return raise(only_reads ? Cause::LoadMisaligned : Cause::StoreMisaligned, address);
  }

  u32 result = 0;
  u32 stored = state_.x[in.rs2];
  u64 stall = 0;
  u64 delay = request_delay(in);
  if (in.kind() == Kind::StoreConditional) {
    if (std::exchange(reservation_, std::nullopt) != address) return retire(in, 1);
  } else {
    const std::optional<u64> wait = transfer(Access::Read, address, 4, result, delay);
    if (!wait) return raise(only_reads ? Cause::LoadFault : Cause::StoreFault, address);
    stall = *wait;
    if (only_reads) {
      reservation_ = address;
      return retire(in, result, stall);
    }
    stored = in.row().compute(result, stored);
    delay += stall + state_.timing.transfer_cycles();
  }
  const std::optional<u64> wait = transfer(Access::Write, address, 4, stored, delay);
  if (!wait) return raise(Cause::StoreFault, address);
  retire(in, result, stall + *wait);
  after_store(address, 4);
}

void Hart::execute_csr(const Instruction& in) {
  const u32 source = bits(in.encoding, 19, 15);
  const u32 operand = in.row().format == Format::CsrImm ? source : state_.x[source];
  const bool writes = writes_csr(in);
  // The counters have seen the cycles for which the instruction waited to start.
  if (state_.pipeline.loaded != 0 || state_.pipeline.redirected) {
    Tally delay;
    state_.timing.charge_delay(in, state_.pc, state_.pipeline, delay);
    state_.totals.cycles += delay.cycles;
    state_.totals.add(delay.events);
  }
  const std::optional<u32> old = csrs_.read(in.imm, port_.time());
  if (!old || (writes && is_read_only_csr(in.imm))) {
    return raise(Cause::IllegalInstruction, in.encoding);
  }
  if (!writes) return retire(in, *old);
  // A write to a counter replaces all that the instruction would add to it, in both halves.
  const std::optional<u32> other_half = other_half_of(in.imm);
  const u32 kept = other_half ? csrs_.read(*other_half, 0).value_or(0) : 0;
  retire(in, *old);
  csrs_.write(in.imm, in.row().compute(*old, operand));
  if (other_half) csrs_.write(*other_half, kept);
}

u64 Hart::fence_code() {
  const u64 wait = state_.cache.target != nullptr ? state_.cache.target->write_back() : 0;
  state_.totals.wait_cycles += wait;
  code_fenced_ = true;
  return wait;
}

std::optional<u32> Hart::call_host(u32 pc) {
  const auto holds = [this](u32 address, u32 encoding) {
    const std::optional<Instruction> neighbour = fetch(address);
    return neighbour && neighbour->encoding == encoding;
  };
  if (!holds(pc - 4, kSemihostingEntry) || !holds(pc + 4, kSemihostingExit)) return std::nullopt;
  return host_->host_call(state_.x[kA0], state_.x[kA1]);
}

void Hart::execute_ebreak(const Instruction& in) {
  const std::optional<u32> result = in.length == 4 ? call_host(state_.pc) : std::nullopt;
  if (!result) return raise(Cause::Breakpoint, 0);
  state_.x[kA0] = *result;
  retire(in, 0);
  written_ = kA0;
}

OffloadResponse Hart::offload(const OffloadRequest& request) {
  VectorLink& vector = state_.vector;
  if (vector.error) std::rethrow_exception(std::exchange(vector.error, nullptr));
  OffloadResponse response = vector.has_failed ? OffloadResponse() : port_.offload(request);
  rejected_ = response.accepted ? std::nullopt : std::optional(request.instruction);
  if (response.accepted) response.cycles = std::max<u64>(response.cycles, 1);
  state_.totals.wait_cycles += response.cycles - (response.accepted ? 1 : 0);
  return response;
}

bool Hart::may_offer(u32 instruction) {
  if (!csrs_.has_vector()) return vector_class(instruction) != VectorClass::Csr;
  return csrs_.vector_status() != VectorStatus::Off || !is_vector_instruction(instruction);
}

void Hart::execute_offload(const Instruction& in) {
  if (!may_offer(in.encoding)) {
    rejected_.reset();
    return raise(Cause::IllegalInstruction, in.encoding);
  }
  const OffloadResponse response =
      offload({in.encoding, {state_.x[in.rs1], state_.x[in.rs2], state_.x[in.rs3]}});
  if (!response.accepted) {
    state_.totals.cycles += response.cycles;
    return raise(Cause::IllegalInstruction, in.encoding);
  }
  if (csrs_.has_vector() && is_vector_instruction(in.encoding)) {
    csrs_.vector_status() = VectorStatus::Dirty;
  }
  Instruction done = in;
  if (!response.writes_rd) done.rd = 0;
  retire(done, response.result, response.cycles - 1);
}

}  // namespace pqvp::core

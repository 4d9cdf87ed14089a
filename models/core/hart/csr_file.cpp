#include "models/core/hart/csr_file.hpp"

#include <utility>

#include "models/core/hart/csr_numbers.hpp"

namespace pqvp::core {
namespace {

constexpr u32 kMisaRv32 = 1U << 30;
constexpr u32 kMstatusMpie = 1U << 7;
constexpr u32 kMstatusMppShift = 11;
constexpr u32 kMstatusMprv = 1U << 17;
constexpr u32 kMstatusTw = 1U << 21;
constexpr u32 kMstatusVsShift = 9;
constexpr u32 kMstatusSd = 1U << 31;
constexpr u32 kSelectableEvents = 0xfff;
constexpr u32 kTimeIndex = 1;
constexpr u32 kHighHalf = 0x80;
constexpr Cause kInterruptsByUrgency[] = {Cause::ExternalInterrupt, Cause::SoftwareInterrupt,
                                          Cause::TimerInterrupt};

constexpr u32 vector_fields(VectorStatus status) {
  if (status == VectorStatus::Absent) return 0;
  return static_cast<u32>(status) << kMstatusVsShift |
         (status == VectorStatus::Dirty ? kMstatusSd : 0);
}

constexpr u32 index_of(u32 number) { return number & 31; }
constexpr u32 counter_bank(u32 number) { return number & ~(kHighHalf | 31); }
constexpr bool is_counter(u32 number) {
  return counter_bank(number) == kCycle ||
         (counter_bank(number) == kMcycle && index_of(number) != kTimeIndex);
}
constexpr bool is_event_selector(u32 number) {
  return (number & ~31U) == kMcountinhibit && index_of(number) >= 3;
}

}  // namespace

bool is_slow_csr(u32 number) {
  return number == kMstatus || number == kMepc || number == kMtvec || number == kMcause ||
         number == kMcountinhibit || is_counter(number) || is_event_selector(number) ||
         Pmp::is_csr(number);
}

bool is_plain_csr(u32 number) {
  return std::ranges::count(
             std::initializer_list<u32>{kMstatus, kMie, kMtvec, kMscratch, kMepc, kMcause, kMtval},
             number) != 0;
}

bool is_running_clock(u32 number) { return is_counter(number) && index_of(number) < 3; }

std::optional<u32> other_half_of(u32 number) {
  return is_counter(number) ? std::optional(number ^ kHighHalf) : std::nullopt;
}

CsrFile::CsrFile(const Totals& totals, Extensions extensions, Protection protection)
    : totals_(totals),
      extensions_(extensions),
      has_user_mode_(protection.user_mode),
      pmp_(protection.pmp_regions) {}

void CsrFile::set_privilege(Privilege level) {
  privilege_ = level == Privilege::Machine ? level : lowest_privilege();
  if (privilege_ == Privilege::User) modifies_privilege_ = false;
  pmp_.set_privileges(privilege_, data_privilege());
}

bool CsrFile::may_access(u32 number) const {
  if (privilege_ == Privilege::Machine) return true;
  return counter_bank(number) == kCycle && (mcounteren_ >> index_of(number) & 1) != 0;
}

u32 CsrFile::misa() const {
  const auto letter = [](char name, bool is_there) { return is_there ? 1U << (name - 'A') : 0; };
  return kMisaRv32 | letter('I', true) | letter('M', (extensions_ & kNoM) == 0) |
         letter('A', (extensions_ & kNoA) == 0) | letter('C', (extensions_ & kNoC) == 0) |
         letter('U', has_user_mode_);
}

u32 CsrFile::mstatus() const {
  return static_cast<u32>(previous_privilege_) << kMstatusMppShift |
         (global_enable_ ? kMstatusMie : 0) | (previous_enable_ ? kMstatusMpie : 0) |
         (modifies_privilege_ ? kMstatusMprv : 0) | (traps_wfi_ ? kMstatusTw : 0) |
         vector_fields(vector_status_);
}

void CsrFile::set_mstatus(u32 value) {
  global_enable_ = (value & kMstatusMie) != 0;
  previous_enable_ = (value & kMstatusMpie) != 0;
  if (has_vector()) vector_status_ = static_cast<VectorStatus>(value >> kMstatusVsShift & 3);
  if (!has_user_mode_) return;
  previous_privilege_ = (value >> kMstatusMppShift & 3) == 3 ? Privilege::Machine : Privilege::User;
  modifies_privilege_ = (value & kMstatusMprv) != 0;
  traps_wfi_ = (value & kMstatusTw) != 0;
  set_privilege(privilege_);
}

std::optional<u32> CsrFile::read(u32 number, u64 time) const {
  if (is_counter(number)) {
    const u64 value = index_of(number) == kTimeIndex ? time : counter(index_of(number));
    return static_cast<u32>((number & kHighHalf) != 0 ? value >> 32 : value);
  }
  if (is_event_selector(number)) return counters_[index_of(number)].events;
  if (Pmp::is_csr(number) && pmp_.entries() != 0) return pmp_.read(number);
  switch (number) {
    case kMstatus: return mstatus();
    case kMisa: return misa();
    case kMcounteren: return has_user_mode_ ? std::optional(mcounteren_) : std::nullopt;
    case kMenvcfg:
    case kMenvcfgh: return has_user_mode_ ? std::optional(0U) : std::nullopt;
    case kMie: return mie_;
    case kMtvec: return mtvec_;
    case kMcountinhibit: return inhibit_;
    case kMscratch: return mscratch_;
    case kMepc: return mepc_;
    case kMcause: return mcause_;
    case kMtval: return mtval_;
    case kMip: return mip_;
    case kMstatush:
    case kMvendorid:
    case kMarchid:
    case kMimpid:
    case kMhartid:
    case kMconfigptr: return 0;
    default: return std::nullopt;
  }
}

void CsrFile::write(u32 number, u32 value) {
  const u32 index = index_of(number);
  if (is_counter(number)) {
    const unsigned shift = (number & kHighHalf) != 0 ? 32 : 0;
    set_counter(index, (counter(index) & ~(u64{0xffffffff} << shift)) | u64{value} << shift);
    return;
  }
  if (is_event_selector(number)) {
    const u64 count = counter(index);
    counters_[index].events = value & kSelectableEvents;
    set_counter(index, count);
    return;
  }
  if (Pmp::is_csr(number)) return pmp_.write(number, value);
  switch (number) {
    case kMstatus: set_mstatus(value); break;
    case kMcounteren: mcounteren_ = value; break;
    case kMie: mie_ = value & kInterruptBits; break;
    case kMtvec:
      if ((value & 3) < 2) mtvec_ = value;  // The other modes are reserved.
      break;
    case kMcountinhibit: set_inhibit(value & ~(1U << kTimeIndex)); break;
    case kMscratch: mscratch_ = value; break;
    case kMepc: mepc_ = value & ~misaligned_bits(extensions_); break;
    case kMcause: mcause_ = value; break;
    case kMtval: mtval_ = value; break;
    default: break;
  }
}

Cause CsrFile::most_urgent_interrupt() const {
  for (const Cause cause : kInterruptsByUrgency) {
    if ((mip_ & mie_ & interrupt_bit(cause)) != 0) return cause;
  }
  return Cause::TimerInterrupt;
}

u32 CsrFile::handler_for(Cause cause) const {
  const bool vectored = (mtvec_ & 1) != 0 && is_interrupt(cause);
  return (mtvec_ & ~3U) + (vectored ? 4 * (static_cast<u32>(cause) & ~kInterruptFlag) : 0);
}

void CsrFile::enter(const Trap& trap) {
  mepc_ = trap.pc;
  mcause_ = static_cast<u32>(trap.cause);
  mtval_ = trap.value;
  previous_enable_ = global_enable_;
  global_enable_ = false;
  if (!has_user_mode_) return;
  previous_privilege_ = privilege_;
  set_privilege(Privilege::Machine);
}

u32 CsrFile::leave() {
  global_enable_ = previous_enable_;
  previous_enable_ = true;
  if (has_user_mode_) set_privilege(std::exchange(previous_privilege_, Privilege::User));
  return mepc_;
}

u64 CsrFile::selected_events(u32 index) const {
  const auto& events = totals_.events;
  // In the order of the CV32E40P's mhpmevent bits.
  const u64 by_bit[] = {totals_.cycles,         events[kRetired],         events[kLoadUseHazards],
                        events[kJalrHazards],   events[kFetchWaitCycles], events[kLoads],
                        events[kStores],        events[kJumps],           events[kBranches],
                        events[kTakenBranches], events[kCompressed],      totals_.stall_cycles()};
  u64 sum = 0;
  for (unsigned bit = 0; bit < std::size(by_bit); ++bit) {
    if (bits(counters_[index].events, bit, bit) != 0) sum += by_bit[bit];
  }
  return sum;
}

u64 CsrFile::counter(u32 index) const {
  const PerformanceCounter& stored = counters_[index];
  if (bits(inhibit_, index, index) != 0) return stored.value;
  return stored.value + selected_events(index) - stored.since;
}

void CsrFile::set_counter(u32 index, u64 value) {
  counters_[index].value = value;
  counters_[index].since = selected_events(index);
}

void CsrFile::reset() {
  pmp_.reset();
  set_privilege(Privilege::Machine);
  set_mstatus(0);
  mie_ = mtvec_ = mscratch_ = mepc_ = mcause_ = mtval_ = mcounteren_ = inhibit_ = 0;
  for (u32 index = 3; index < counters_.size(); ++index) counters_[index].events = 0;
  for (u32 index = 0; index < counters_.size(); ++index) set_counter(index, 0);
}

void CsrFile::set_inhibit(u32 mask) {
  for (u32 index = 0; index < counters_.size(); ++index) set_counter(index, counter(index));
  inhibit_ = mask;
}

}  // namespace pqvp::core

#include "rtl-cosim/hart/saved_state.hpp"

#include <algorithm>

namespace pqvp::hart {
namespace {

// mstatus, mie, mtvec, mscratch, mepc, mcause, mtval and mcountinhibit.
constexpr u32 kPlainCsrs[] = {0x300, 0x304, 0x305, 0x340, 0x341, 0x342, 0x343, 0x320};
constexpr u32 kMcounteren = 0x306;
constexpr u32 kMcycle = 0xb00;
constexpr u32 kMcycleh = 0xb80;
constexpr u32 kMhpmevent0 = 0x320;

constexpr std::size_t kMstatusWord = 31;
constexpr std::size_t kMieWord = kMstatusWord + 1;
constexpr std::size_t kMepcWord = kMstatusWord + 4;
constexpr std::size_t kMcauseWord = kMstatusWord + 5;
constexpr std::size_t kCountersWord = kMstatusWord + std::size(kPlainCsrs);
constexpr std::size_t kInhibitWord = kCountersWord - 1;
constexpr std::size_t kEventsWord = kCountersWord + 64;
constexpr std::size_t kReservationWord = kEventsWord + 32;
constexpr std::size_t kPrivilegeWord = kBasicStateWords;
constexpr std::size_t kMcounterenWord = kPrivilegeWord + 1;
constexpr std::size_t kPmpcfgWord = kMcounterenWord + 1;
constexpr std::size_t kPmpaddrWord = kPmpcfgWord + 4;

// Calls `visit` with each CSR's number and its place among the words.
template <class Visit>
void for_each_csr(Visit visit) {
  for (std::size_t i = 0; i < std::size(kPlainCsrs); ++i) visit(kPlainCsrs[i], kMstatusWord + i);
  for (u32 index = 0; index < 32; ++index) {
    if (index >= 3) visit(kMhpmevent0 + index, kEventsWord + index);
    if (index == 1) continue;
    visit(kMcycle + index, kCountersWord + 2 * index);
    visit(kMcycleh + index, kCountersWord + 2 * index + 1);
  }
}

// The addresses come before the configurations, which may lock them.
template <class Visit>
void for_each_protection_csr(Visit visit) {
  using core::Pmp;
  visit(kMcounteren, kMcounterenWord);
  for (u32 i = 0; i < Pmp::kMaxEntries; ++i) visit(Pmp::kPmpaddr0 + i, kPmpaddrWord + i);
  for (u32 i = 0; i < Pmp::kMaxEntries / 4; ++i) visit(Pmp::kPmpcfg0 + i, kPmpcfgWord + i);
}

core::Privilege privilege_in(std::span<const u32> words) {
  const bool is_user = words.size() > kPrivilegeWord && words[kPrivilegeWord] % 4 != 3;
  return is_user ? core::Privilege::User : core::Privilege::Machine;
}

bool takes_interrupts(std::span<const u32> words) {
  return bits(words[kMstatusWord], 3, 3) != 0 || privilege_in(words) == core::Privilege::User;
}

}  // namespace

std::vector<u32> save_state(core::Hart& hart, std::size_t size) {
  std::vector<u32> words(kFullStateWords);
  std::copy_n(hart.state().x.begin() + 1, 31, words.begin());
  for_each_csr([&](u32 csr, std::size_t word) { words[word] = *hart.csrs().read(csr, 0); });
  words[kReservationWord] = hart.state().reservation.value_or(~0U) + 1;  // Odd, or 0 for none.
  words[kPrivilegeWord] = static_cast<u32>(hart.csrs().privilege());
  for_each_protection_csr(
      [&](u32 csr, std::size_t word) { words[word] = hart.csrs().read(csr, 0).value_or(0); });
  words.resize(size);
  return words;
}

void load_protection(std::span<const u32> words, core::CsrFile& csrs) {
  if (!csrs.protection().any()) return;
  csrs.set_privilege(privilege_in(words));
  csrs.write(kPlainCsrs[0], words[kMstatusWord]);
  csrs.pmp().reset();
  for_each_protection_csr([&](u32 csr, std::size_t word) { csrs.write(csr, words[word]); });
}

void load_state(std::span<const u32> words, core::Hart& hart) {
  std::copy_n(words.begin(), 31, hart.state().x.begin() + 1);
  for_each_csr([&](u32 csr, std::size_t word) { hart.csrs().write(csr, words[word]); });
  load_protection(words, hart.csrs());
  const bool is_reserved = words[kReservationWord] % 2 == 1;
  hart.reservation() = is_reserved ? std::optional(words[kReservationWord] - 1) : std::nullopt;
}

u32 wake_up_enables(std::span<const u32> words) { return words[kMieWord]; }

u32 interrupt_enables(std::span<const u32> words) {
  return takes_interrupts(words) ? words[kMieWord] : 0;
}

bool may_be_interrupted_at(std::span<const u32> words, u32 pc) {
  return !takes_interrupts(words) && (words[kMepcWord] & ~1U) == pc &&
         is_interrupt(core::Cause{words[kMcauseWord]});
}

void pass_cycles(std::span<u32> words, u64 cycles) {
  for (u32 index = 0; index < 32; ++index) {
    const bool counts_cycles = index == 0 || (index >= 3 && words[kEventsWord + index] % 2 == 1);
    if (!counts_cycles || bits(words[kInhibitWord], index, index) != 0) continue;
    u32* const counter = &words[kCountersWord + 2 * index];
    const u64 sum = (u64{counter[1]} << 32 | counter[0]) + cycles;
    counter[0] = static_cast<u32>(sum);
    counter[1] = static_cast<u32>(sum >> 32);
  }
}

}  // namespace pqvp::hart

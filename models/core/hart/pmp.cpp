#include "models/core/hart/pmp.hpp"

#include <bit>
#include <stdexcept>
#include <utility>

namespace pqvp::core {
namespace {

enum class Matching : u8 { Off, TopOfRange, FourBytes, PowerOfTwo };

constexpr u8 kAllRights = Pmp::kRead | Pmp::kWrite | Pmp::kExecute;
constexpr u8 kMatchingField = 0x18;
constexpr u8 kLocked = 0x80;

constexpr Matching matching_of(u8 config) { return static_cast<Matching>(bits(config, 4, 3)); }

// W without R is reserved, so it is dropped.
constexpr u8 legal_config(u32 written) {
  const u32 config = written & (kLocked | kMatchingField | kAllRights);
  return static_cast<u8>((config & Pmp::kRead) != 0 ? config : config & ~u32{Pmp::kWrite});
}

}  // namespace

Pmp::Pmp(u32 entries) : entries_(entries) {
  if (entries > kMaxEntries) throw std::invalid_argument("the core has at most 16 PMP regions");
  reset();
}

void Pmp::reset() {
  table_ = {};
  apply();
}

u32 Pmp::read(u32 csr) const {
  if (csr >= kPmpaddr0) return table_[csr - kPmpaddr0].address;
  u32 word = 0;
  for (u32 byte = 0; byte < 4; ++byte) {
    word |= u32{table_[4 * (csr - kPmpcfg0) + byte].config} << 8 * byte;
  }
  return word;
}

bool Pmp::is_address_locked(u32 index) const {
  const u8 above = index + 1 < kMaxEntries ? table_[index + 1].config : 0;
  return (table_[index].config & kLocked) != 0 ||
         ((above & kLocked) != 0 && matching_of(above) == Matching::TopOfRange);
}

void Pmp::write(u32 csr, u32 value) {
  const u32 old = read(csr);
  if (csr >= kPmpaddr0) {
    const u32 index = csr - kPmpaddr0;
    if (index < entries_ && !is_address_locked(index)) table_[index].address = value;
  } else {
    for (u32 byte = 0; byte < 4; ++byte) {
      const u32 index = 4 * (csr - kPmpcfg0) + byte;
      if (index >= entries_ || (table_[index].config & kLocked) != 0) continue;
      table_[index].config = legal_config(value >> 8 * byte);
    }
  }
  if (read(csr) != old) apply();
}

// Works out what each entry matches, and forgets what was permitted before.
void Pmp::apply() {
  bool has_locks = false;
  u64 below = 0;
  for (Entry& entry : table_) {
    const u64 address = u64{entry.address} << 2;
    const u64 size = u64{8} << std::countr_one(entry.address);
    switch (matching_of(entry.config)) {
      case Matching::Off: entry.begin = entry.end = 0; break;
      case Matching::TopOfRange:
        entry.begin = below;
        entry.end = address;
        break;
      case Matching::FourBytes:
        entry.begin = address;
        entry.end = address + 4;
        break;
      case Matching::PowerOfTwo:
        entry.begin = address & ~(size - 1);
        entry.end = entry.begin + size;
        break;
    }
    has_locks |= (entry.config & kLocked) != 0;
    below = address;
  }
  for (Cache& cache : caches_) cache.grants = {};
  cache_of(Privilege::User).epoch = ++epochs_;
  // Only a locked entry can keep machine mode from fetching.
  if (std::exchange(had_locks_, has_locks) || has_locks) {
    cache_of(Privilege::Machine).epoch = ++epochs_;
  }
  set_privileges(fetch_privilege_, data_privilege_);
}

void Pmp::set_privileges(Privilege fetch, Privilege data) {
  fetch_privilege_ = fetch;
  data_privilege_ = data;
  view_ = {cache_of(data).grants.data(), cache_of(fetch).epoch};
}

Pmp::Span Pmp::span_at(u32 address, Privilege privilege) const {
  const bool is_machine = privilege == Privilege::Machine;
  Span span{.rights = is_machine ? kAllRights : u8{0}};
  for (u32 index = 0; index < entries_ && !span.entry; ++index) {
    const Entry& entry = table_[index];
    if (entry.begin >= entry.end) continue;
    if (address < entry.begin) {
      span.end = std::min(span.end, entry.begin);
    } else if (address >= entry.end) {
      span.base = std::max(span.base, static_cast<u32>(entry.end));
    } else {
      span.base = std::max(span.base, static_cast<u32>(entry.begin));
      span.end = std::min(span.end, entry.end);
      span.entry = index;
      if (!is_machine || (entry.config & kLocked) != 0) span.rights = entry.config & kAllRights;
    }
  }
  return span;
}

// Each half word is a fetch of its own, so an instruction may lie in two entries.
bool Pmp::may_fetch(u32 pc, u32 length) const {
  const Span span = span_at(pc, fetch_privilege_);
  if ((span.rights & kExecute) == 0) return false;
  return u64{pc} + length <= span.end || (span_at(pc + 2, fetch_privilege_).rights & kExecute) != 0;
}

// An access that leaves its span is matched only in part by some entry, and so fails.
Pmp::Grant Pmp::grant_at(u32 address) const {
  const Span span = span_at(address, data_privilege_);
  const u64 size = span.end - span.base;
  return {(span.rights & kRead) != 0 ? size : 0, (span.rights & kWrite) != 0 ? size : 0, span.base};
}

bool Pmp::permits(Access access, u32 address, u32 size) const {
  return covers(grant_at(address), access, address, size);
}

}  // namespace pqvp::core

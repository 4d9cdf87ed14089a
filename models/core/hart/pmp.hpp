#pragma once

#include <array>
#include <optional>

#include "models/common/memory.hpp"
#include "models/core/hart/trap.hpp"

namespace pqvp::core {

// Physical memory protection, with a grain of four bytes.
class Pmp {
 public:
  static constexpr u32 kMaxEntries = 16;
  static constexpr u32 kPmpcfg0 = 0x3a0;
  static constexpr u32 kPmpaddr0 = 0x3b0;
  // Rights, as an entry's configuration has them.
  static constexpr u8 kRead = 1;
  static constexpr u8 kWrite = 2;
  static constexpr u8 kExecute = 4;

  // Consecutive addresses at which the same entry decides, or none does.
  struct Span {
    u32 base = 0;
    u64 end = u64{1} << 32;
    std::optional<u32> entry;
    u8 rights = 0;
  };

  // Where an instruction's last load or store was permitted. An engine tests this first.
  struct Grant {
    u64 readable = 0;  // These two count bytes from `base`.
    u64 writable = 0;
    u32 base = 0;
  };
  static constexpr u32 kGrants = 128;
  static constexpr u32 grant_index(u32 pc) { return pc / 2 % kGrants; }

  // What translated code reads.
  struct View {
    Grant* grants = nullptr;  // Those of the level at which loads and stores are checked.
    // Code that could be fetched in some epoch can be fetched whenever that is the epoch. Never 0.
    u64 epoch = 0;
  };

  // Throws std::invalid_argument for more than kMaxEntries.
  explicit Pmp(u32 entries);
  Pmp(const Pmp&) = delete;
  Pmp& operator=(const Pmp&) = delete;

  u32 entries() const { return entries_; }
  static constexpr bool is_csr(u32 number) {
    return number - kPmpcfg0 < kMaxEntries / 4 || number - kPmpaddr0 < kMaxEntries;
  }
  u32 read(u32 csr) const;
  void write(u32 csr, u32 value);
  // Turns all entries off and unlocks them, which firmware cannot do.
  void reset();
  void set_privileges(Privilege fetch, Privilege data);

  Span span_at(u32 address, Privilege privilege) const;
  bool may_fetch(u32 pc, u32 length) const;
  bool permits(Access access, u32 address, u32 size) const;
  // The same for the instruction that has this grant, which it renews if need be.
  bool permits(Access access, u32 address, u32 size, u32 index) {
    return covers(view_.grants[index], access, address, size) ||
           covers(view_.grants[index] = grant_at(address), access, address, size);
  }
  const View& view() const { return view_; }

 private:
  struct Entry {
    u8 config = 0;
    u32 address = 0;
    u64 begin = 0;  // The bytes that it matches.
    u64 end = 0;
  };
  // What is remembered for one level of privilege.
  struct Cache {
    std::array<Grant, kGrants> grants;
    u64 epoch = 0;
  };

  static bool covers(const Grant& grant, Access access, u32 address, u32 size) {
    return u64{address - grant.base} + size <=
           (access == Access::Read ? grant.readable : grant.writable);
  }
  Grant grant_at(u32 address) const;
  bool is_address_locked(u32 index) const;
  void apply();
  Cache& cache_of(Privilege privilege) { return caches_[privilege == Privilege::User ? 0 : 1]; }

  u32 entries_;
  std::array<Entry, kMaxEntries> table_;
  Privilege fetch_privilege_ = Privilege::Machine;
  Privilege data_privilege_ = Privilege::Machine;
  std::array<Cache, 2> caches_;
  u64 epochs_ = 0;
  bool had_locks_ = true;
  View view_;
};

}  // namespace pqvp::core

#pragma once

#include <algorithm>
#include <span>

#include "models/common/types.hpp"

namespace pqvp {

enum class Access : u8 { Read, Write };

// Calls `visit` with the address and the bytes of each aligned word that `data` touches.
template <class Visit>
void for_each_word(u32 address, std::span<u8> data, Visit&& visit) {
  while (!data.empty()) {
    const auto size = static_cast<u32>(std::min<std::size_t>(data.size(), 4 - address % 4));
    visit(address, data.first(size));
    address += size;
    data = data.subspan(size);
  }
}

// A memory, such as the RAM behind a cache. Its base is a multiple of 4096.
struct RamView {
  u32 base = 0;
  std::span<u8> bytes;

  bool contains(u32 address, u64 size) const { return u64{address - base} + size <= bytes.size(); }
  u8* at(u32 address) const { return bytes.data() + (address - base); }
  void transfer(Access access, u32 address, std::span<u8> data) const {
    if (access == Access::Read) {
      std::copy_n(at(address), data.size(), data.begin());
    } else {
      std::ranges::copy(data, at(address));
    }
  }
};

// What a cache offers if it keeps only tags and leaves all data in RAM: the core may then do its
// own loads and stores there, and need not even report the hits that change nothing.
class TagFilter {
 public:
  static constexpr u8 kMayRead = 1;
  static constexpr u8 kMayWrite = 2;

  virtual ~TagFilter() = default;

  // One byte for each line of the address space. An access need not be reported if its line has at
  // least kMayRead or kMayWrite. Only `touch` raises an entry.
  virtual const u8* permits() const = 0;
  // Reports an access within one line of RAM, and returns its wait cycles.
  virtual u32 touch(Access access, u32 address) = 0;
  // Makes the next access to every line be reported. It changes no timing.
  virtual void revoke_permits() = 0;
};

// The memory link of a block that stands in front of RAM: OBI, as blocking calls.
class DataCache {
 public:
  virtual ~DataCache() = default;

  // Called once, before anything else of the block is used. RAM is all zeros then, and from then on
  // is written only through this link.
  virtual void attach(RamView ram) = 0;
  virtual u32 line_bytes() const = 0;
  // The running count of lines read from RAM.
  virtual const u64& refills() const = 0;

  // A load or store within one aligned word of RAM. Returns its wait cycles.
  virtual u32 transfer(Access access, u32 address, std::span<u8> data) = 0;
  // Any range of RAM as firmware would see it, without time and without a change to tags or
  // counters. A write goes to RAM as well as to the cached copy.
  virtual void debug_transfer(Access access, u32 address, std::span<u8> data) = 0;
  // Copies the dirty lines to RAM, in the same timeless way. They stay dirty.
  virtual void publish() = 0;
  // Writes back all dirty lines, as fence.i does. Returns the cycles that takes.
  virtual u64 write_back() = 0;

  virtual TagFilter* tag_filter() { return nullptr; }

  // Any range of RAM, as one transfer for each word that it touches.
  u64 transfer_words(Access access, u32 address, std::span<u8> data) {
    u64 wait_cycles = 0;
    for_each_word(address, data, [&](u32 word_address, std::span<u8> part) {
      wait_cycles += transfer(access, word_address, part);
    });
    return wait_cycles;
  }
};

}  // namespace pqvp

#pragma once

#include <memory>

#include "models/common/memory.hpp"

// The three memory links of release 0.1.0. New code uses MemoryTarget for all of them.
namespace pqvp {

using Scratchpad = DirectWindow;

// The link of a block with addresses of its own.
class MappedTarget : public MemoryTarget {
 public:
  virtual Scratchpad* scratchpad() { return nullptr; }
  DirectWindow* window() override { return scratchpad(); }
};

// RAM, as a block's own port sees it.
class RamPort {
 public:
  virtual ~RamPort() = default;

  virtual AddressRange addresses() const = 0;
  // Within one aligned word of RAM. Returns the cycles until the grant.
  virtual u32 transfer(Access access, u32 address, std::span<u8> data) = 0;
  // Any range of RAM, as one transfer for each word that it touches.
  virtual u64 transfer_range(Access access, u32 address, std::span<u8> data);
};

// What a cache offers if it keeps only tags and leaves all data in RAM.
class TagFilter {
 public:
  static constexpr u8 kMayRead = DirectWindow::kMayRead;
  static constexpr u8 kMayWrite = DirectWindow::kMayWrite;

  virtual ~TagFilter() = default;

  virtual const u8* permits() const = 0;
  // Reports an access within one line of RAM, and returns its wait cycles.
  virtual u32 touch(Access access, u32 address) = 0;
  virtual void revoke_permits() = 0;
};

// The link of a block that stands in front of RAM.
class DataCache {
 public:
  virtual ~DataCache() = default;

  // Called once, before anything else of the block is used.
  virtual void attach(RamView ram) = 0;
  virtual u32 line_bytes() const = 0;
  virtual const u64& refills() const = 0;

  // A load or store within one aligned word of RAM. Returns its wait cycles.
  virtual u32 transfer(Access access, u32 address, std::span<u8> data) = 0;
  u64 transfer_words(Access access, u32 address, std::span<u8> data);
  virtual void debug_transfer(Access access, u32 address, std::span<u8> data) = 0;
  // Copies the dirty lines to RAM without taking time. They stay dirty.
  virtual void publish() = 0;
  virtual u64 write_back() = 0;

  virtual TagFilter* tag_filter() { return nullptr; }
};

}  // namespace pqvp

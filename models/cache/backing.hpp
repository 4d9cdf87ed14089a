#pragma once

#include "models/cache/command.hpp"

namespace pqvp::cache {

// The memory behind the cache.
class Backing {
 public:
  explicit Backing(u32 line_size) : line_size_(line_size) {}

  void connect(MemoryTarget& memory, AddressRange addresses);
  // Call this after the memory's window has changed.
  void refresh();

  MemoryTarget& link() const { return *memory_; }
  AddressRange addresses() const { return addresses_; }
  // The part of memory that has direct access, rounded down to whole lines.
  const RamView& direct() const { return direct_; }
  bool is_all_direct() const { return direct_.range() == addresses_; }

  // Asks for each line of a valid command's operands. Lockstep copies its memory only on demand.
  void announce(const Command& command);
  // Runs a valid command, and returns its result. Without direct access it moves the operands over
  // the link, adds their waits to `cycles`, and throws BusFault for an error.
  u32 compute(const Command& command, u64& cycles);

 private:
  u32 line_size_;
  MemoryTarget* memory_ = nullptr;
  AddressRange addresses_;
  RamView direct_;
};

}  // namespace pqvp::cache

#pragma once

#include <array>
#include <optional>
#include <string>

#include "models/cache/command.hpp"
#include "models/common/block.hpp"

namespace pqvp::cache {

std::optional<std::string> disassemble(u32 instruction);

// The block's counters. They come from its links, so every implementation has the same ones.
class Activity {
 public:
  void record(const OffloadRequest& request, const OffloadResponse& response);
  // Counts the lines that the steps of an accepted instruction read and write.
  void record_lines(const Command& command);
  // Counts an instruction that took the slow path. The first one gets a warning through `block`.
  void record_slow_instruction(const Block& block);
  // Counts the wait of a load, a store or a write-back of the whole cache.
  void record_wait(u64 cycles) { cache_cycles_ += cycles; }
  void record_refill() { ++refills_; }
  void record_write_back() { ++write_backs_; }

  const u64& refills() const { return refills_; }
  Counters counters() const { return counters_from(*this); }
  void list_counters(CounterList& list) const;

 private:
  std::array<u64, 16> by_operation_{};
  u64 slow_instructions_ = 0;
  u64 rejected_ = 0;
  u64 cache_cycles_ = 0;
  u64 refills_ = 0;
  u64 write_backs_ = 0;
  u64 sensed_lines_ = 0;
  u64 computed_lines_ = 0;
};

}  // namespace pqvp::cache

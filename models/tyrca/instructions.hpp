#pragma once

#include <array>
#include <optional>
#include <string>

#include "models/common/block.hpp"

namespace pqvp::tyrca {

std::optional<std::string> disassemble(u32 instruction);
std::optional<u8> operands_read(u32 instruction);

// The block's counters. They come from the offload link, so every implementation has the same ones.
class Activity {
 public:
  void record(const OffloadRequest& request, const OffloadResponse& response);
  Counters counters() const { return counters_from(*this); }
  void list_counters(CounterList& list) const;

 private:
  std::array<u64, 8> by_unit_{};
  u64 permutations_ = 0;
  u64 rejected_ = 0;
  u64 busy_cycles_ = 0;
};

}  // namespace pqvp::tyrca

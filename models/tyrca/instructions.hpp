#pragma once

#include <pqvp/encodings/tyrca.h>

#include <array>
#include <bit>
#include <optional>
#include <string>

#include "models/common/block.hpp"

namespace pqvp::tyrca {

std::optional<std::string> disassemble(u32 instruction);
std::optional<u8> operands_read(u32 instruction);

// The block's counters. They come from the offload link, so every implementation has the same ones.
class Activity {
 public:
  void record(const OffloadRequest& request, const OffloadResponse& response) {
    if (!response.accepted) {
      // Other blocks' instructions are offered here too.
      if (bits(request.instruction, 6, 0) == TYRCA_OPCODE) ++rejected_;
      return;
    }
    const u32 unit = bits(request.instruction, 14, 12);
    const u32 operation = bits(request.instruction, 31, 25);
    ++by_unit_[unit];
    busy_cycles_ += response.cycles;
    if (unit == TYRCA_UNIT_KECCAK) ++by_keccak_operation_[operation % by_keccak_operation_.size()];
    if (unit != TYRCA_UNIT_RING || operation == TYRCA_RING_FINISH) return;
    const u64 a = request.operands[0];
    const u64 b = request.operands[1];
    if (a != 0 && b != 0) ring_operand_ones_ += std::popcount(a << 32 | b);
  }
  Counters counters() const { return counters_from(*this); }
  void list_counters(CounterList& list) const;

 private:
  std::array<u64, 8> by_unit_{};
  std::array<u64, 4> by_keccak_operation_{};
  u64 ring_operand_ones_ = 0;  // A product's energy follows this, and HQC's operands are sparse.
  u64 rejected_ = 0;
  u64 busy_cycles_ = 0;
};

}  // namespace pqvp::tyrca

#pragma once

#include <pqvp/encodings/cache.h>

#include <optional>

#include "models/common/types.hpp"

namespace pqvp::cache {

enum class Operation : u8 {
  Copy = CACHE_CCPY,
  Compare = CACHE_CCMP,
  And = CACHE_CAND,
  Or = CACHE_COR,
  Xor = CACHE_CXOR,
  Not = CACHE_CNOT,
  Set = CACHE_CSET,
  Info = CACHE_CINFO,
  Configure = 8 + CACHE_BA_CONFIG,
  Add = 8 + CACHE_BA_ADD,
  Multiply = 8 + CACHE_BA_MUL,
  FieldMultiply = 8 + CACHE_BA_GFMUL,
  ToPlanes = 8 + CACHE_TO_PLANES,
  FromPlanes = 8 + CACHE_FROM_PLANES,
};

constexpr std::optional<Operation> operation_of(u32 instruction) {
  const u32 funct3 = bits(instruction, 14, 12);
  if (bits(instruction, 6, 0) == CACHE_OPCODE_LINES) return static_cast<Operation>(funct3);
  if (bits(instruction, 6, 0) == CACHE_OPCODE_ARRAYS && funct3 <= CACHE_FROM_PLANES) {
    return static_cast<Operation>(8 + funct3);
  }
  return std::nullopt;
}

constexpr u32 line_count_of(u32 instruction) {
  return (bits(instruction, 26, 25) << 5 | bits(instruction, 11, 7)) + 1;
}

}  // namespace pqvp::cache

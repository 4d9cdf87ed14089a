#pragma once

#include <cstring>
#include <vector>

#include "models/common/types.hpp"

namespace pqvp::vector {

inline constexpr u32 kVill = 0x80000000;
inline constexpr u32 kRegisters = 32;
inline constexpr int kMaxWidth = 2;  // Element widths are logarithms of bytes.

// The fields of vtype that matter.
struct Type {
  explicit constexpr Type(u32 vtype)
      : width(static_cast<int>(bits(vtype, 5, 3))), lmul(static_cast<i32>(sign_extend(vtype, 3))) {}

  u32 max_length(u32 register_bytes) const { return 8 * register_bytes >> (3 + width - lmul); }

  int width;
  int lmul;  // log2 of LMUL.
};

struct State {
  u8* at(u32 reg) { return &registers[std::size_t{reg} * register_bytes]; }

  u32 register_bytes = 0;
  std::vector<u8> registers = std::vector<u8>(std::size_t{kRegisters} * register_bytes);
  u32 vtype = kVill;
  u32 vl = 0;
  u32 vstart = 0;
  u32 rounding = 0;
  bool saturated = false;
};

template <int Width>
using Unsigned = std::conditional_t<Width == 0, u8, std::conditional_t<Width == 1, u16, u32>>;

template <int Width>
Unsigned<Width> element(const u8* group, u64 index) {
  Unsigned<Width> value = 0;
  std::memcpy(&value, group + (index << Width), sizeof value);
  return value;
}

template <int Width>
void set_element(u8* group, u64 index, i64 value) {
  const auto narrow = static_cast<Unsigned<Width>>(value);
  std::memcpy(group + (index << Width), &narrow, sizeof narrow);
}

inline bool mask_bit(const u8* mask, u32 index) { return (mask[index / 8] >> index % 8 & 1) != 0; }

inline void set_mask_bit(u8* mask, u32 index, bool value) {
  mask[index / 8] =
      static_cast<u8>((mask[index / 8] & ~(1U << index % 8)) | u32{value} << index % 8);
}

}  // namespace pqvp::vector

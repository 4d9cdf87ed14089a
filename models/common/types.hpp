#pragma once

#include <bit>
#include <cstdint>

namespace pqvp {

using u8 = std::uint8_t;
using u16 = std::uint16_t;
using u32 = std::uint32_t;
using u64 = std::uint64_t;
using i32 = std::int32_t;
using i64 = std::int64_t;

// The cycle of something that will not happen.
inline constexpr u64 kNever = ~u64{0};

struct AddressRange {
  u32 base = 0;
  u32 size = 0;

  bool operator==(const AddressRange&) const = default;
  bool contains(u32 address, u32 bytes) const { return u64{address - base} + bytes <= size; }
  bool overlaps(u32 address, u32 bytes) const {
    return size != 0 && (address - base < size || base - address < bytes);
  }
};

// Bits `high` down to `low` of a word, as in a datasheet.
constexpr u32 bits(u32 word, unsigned high, unsigned low) {
  return (word >> low) & (~0U >> (31 - high + low));
}

constexpr u32 sign_extend(u32 value, unsigned width) {
  return static_cast<u32>(static_cast<i32>(value << (32 - width)) >> (32 - width));
}

constexpr u64 carryless_product(u32 a, u32 b) {
  u64 product = 0;
  for (; a != 0; a &= a - 1) product ^= u64{b} << std::countr_zero(a);
  return product;
}

}  // namespace pqvp

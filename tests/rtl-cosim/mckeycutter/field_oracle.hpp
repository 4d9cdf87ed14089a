#pragma once

#include <array>

#include "models/common/types.hpp"

// The parameter sets and their fields, from the Classic McEliece specification.
namespace pqvp::test::mckeycutter {

struct Set {
  u32 m;
  u32 n;
  u32 t;
  u32 polynomial;  // Of the field, with its leading term.
};

inline constexpr std::array<Set, 5> kSets{{{12, 3488, 64, 0x1009},
                                           {13, 4608, 96, 0x201b},
                                           {13, 6688, 128, 0x201b},
                                           {13, 6960, 119, 0x201b},
                                           {13, 8192, 128, 0x201b}}};

inline u32 multiply(const Set& set, u32 a, u32 b) {
  u32 product = 0;
  for (; b != 0; b >>= 1) {
    if ((b & 1) != 0) product ^= a;
    a <<= 1;
    if (a >> set.m != 0) a ^= set.polynomial;
  }
  return product;
}

// a^(q - 2), which is zero for zero.
inline u32 inverse(const Set& set, u32 a) {
  u32 result = 1;
  for (u32 i = 1; i < set.m; ++i) {
    a = multiply(set, a, a);
    result = multiply(set, result, a);
  }
  return result;
}

}  // namespace pqvp::test::mckeycutter

#pragma once

#include <array>

#include "models/common/types.hpp"

namespace pqvp::mckeycutter {

// One plain set of Classic McEliece, round 4.
struct Parameters {
  struct Term {
    u32 degree = 0;
    u16 coefficient = 0;
  };

  u32 m;
  u32 n;
  u32 t;
  std::array<Term, 4> tail;  // The extension field's polynomial is y^t plus these.

  constexpr u32 q() const { return 1U << m; }
  constexpr u32 rows() const { return m * t; }
  constexpr u32 row_bytes() const { return (n - rows() + 7) / 8; }
  constexpr u32 key_bytes() const { return rows() * row_bytes(); }
  constexpr u32 expansion_bytes() const { return n / 8 + 4 * q() + 2 * t + 32; }
};

// Indexed by the SET register.
inline constexpr std::array<Parameters, 5> kSets = {{
    {12, 3488, 64, {{{3, 1}, {1, 1}, {0, 2}}}},
    {13, 4608, 96, {{{10, 1}, {9, 1}, {6, 1}, {0, 1}}}},
    {13, 6688, 128, {{{7, 1}, {2, 1}, {1, 1}, {0, 1}}}},
    {13, 6960, 119, {{{8, 1}, {0, 1}}}},
    {13, 8192, 128, {{{7, 1}, {2, 1}, {1, 1}, {0, 1}}}},
}};

}  // namespace pqvp::mckeycutter

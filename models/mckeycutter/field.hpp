#pragma once

#include <vector>

#include "models/common/types.hpp"

namespace pqvp::mckeycutter {

// GF(2^12) or GF(2^13), by tables of logarithms.
class Field {
 public:
  static const Field& of(u32 m);

  u16 multiply(u16 a, u16 b) const {
    return a == 0 || b == 0 ? 0 : powers_[logarithms_[a] + logarithms_[b]];
  }
  // `a` must not be zero.
  u16 inverse(u16 a) const { return powers_[logarithms_.size() - 1 - logarithms_[a]]; }

 private:
  Field(u32 m, u32 polynomial);

  std::vector<u16> powers_;  // Two periods, so that a sum of logarithms needs no reduction.
  std::vector<u16> logarithms_;
};

}  // namespace pqvp::mckeycutter

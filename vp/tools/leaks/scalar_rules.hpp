#pragma once

#include <array>

#include "models/common/leaks/value.hpp"
#include "models/core/isa/isa.hpp"

namespace pqvp::leaks {

constexpr u32 low_bytes(u32 size) { return kAllSecret >> (32 - 8 * size); }

// How secrecy passes through the `compute` of one of the core's instructions.
struct ScalarRule {
  u32 of(Value a, Value b, bool is_same_register = false) const {
    return (a.secret | b.secret) == 0 || (is_same_register && cancels) ? 0 : rule(a, b);
  }

  Rule rule = of_anything;
  bool cancels = false;  // With one register as both operands, its result is a constant.
};

// Indexed by the instruction's row.
extern const std::array<ScalarRule, core::kRowCount> kScalarRules;

}  // namespace pqvp::leaks

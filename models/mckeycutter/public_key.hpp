#pragma once

#include "models/mckeycutter/attempt.hpp"

namespace pqvp::mckeycutter {

// Part B's result for an attempt that passed part A.
struct PublicKey {
  PublicKey() = default;
  PublicKey(const Parameters& set, const Attempt& attempt);

  std::vector<u8> bytes;   // Empty if the left square is singular.
  u32 failing_column = 0;  // If so, the first column that depends on those before it.
};

}  // namespace pqvp::mckeycutter

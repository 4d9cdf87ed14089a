#pragma once

#include "models/mckeycutter/attempt.hpp"

namespace pqvp::mckeycutter {

// What part B makes of a good attempt.
struct PublicKey {
  PublicKey() = default;
  PublicKey(const Parameters& set, const Attempt& attempt);

  std::vector<u8> bytes;   // Empty if the left square is singular.
  u32 failing_column = 0;  // Then, the first that depends on those before it.
};

}  // namespace pqvp::mckeycutter

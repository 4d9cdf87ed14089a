#pragma once

#include <stdexcept>
#include <string>

#include "models/common/memory.hpp"

namespace pqvp {

// A bad option, file or setting, found before anything runs.
class InputError : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

// A lockstep difference, protocol violation or RTL assertion. A block throws it from a link call
// with what it knows, such as both values; the platform adds cycle, instruction and function.
class Mismatch : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

// A block's own port has met an address outside RAM, in an instruction that can no longer trap.
class BusFault : public std::runtime_error {
 public:
  BusFault(const std::string& block, Access kind, u32 place)
      : runtime_error("The memory port of " + block + " reaches only RAM, and cannot trap."),
        access(kind),
        address(place) {}

  Access access;
  u32 address;
};

}  // namespace pqvp

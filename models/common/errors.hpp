#pragma once

#include <fmt/format.h>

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

// A block's own port has failed, in work that can no longer trap.
class BusFault : public std::runtime_error {
 public:
  // The address is outside RAM.
  BusFault(const std::string& block, Access kind, u32 place)
      : BusFault(kind, place,
                 "The memory port of " + block + " reaches only RAM, and cannot trap.") {}
  static BusFault error_response(const std::string& block, Access kind, u32 place) {
    return {kind, place,
            fmt::format("The memory port of {} got an error response at {:#010x}, and cannot trap.",
                        block, place)};
  }
  BusFault with_advice(const std::string& advice) const {
    return {access, address, what() + ("\n  " + advice)};
  }

  Access access;
  u32 address;

 private:
  BusFault(Access kind, u32 place, const std::string& message)
      : runtime_error(message), access(kind), address(place) {}
};

}  // namespace pqvp

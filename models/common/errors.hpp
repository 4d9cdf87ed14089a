#pragma once

#include <stdexcept>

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

}  // namespace pqvp

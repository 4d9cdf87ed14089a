#pragma once

#include <chrono>
#include <string>
#include <string_view>

#include "vp/files/descriptor.hpp"

namespace pqvp::control {

// Whether a descriptor has input, at once or if it `waits`, within a fraction of a second.
bool has_input(int descriptor, bool waits);

// A stream to gdb or a script. A failure closes it, and so does a signal that asks pqvp to stop.
class Socket {
 public:
  Socket() = default;
  explicit Socket(Descriptor descriptor) : descriptor_(std::move(descriptor)) {}

  bool is_open() const { return descriptor_.is_open(); }
  void close() { descriptor_ = {}; }
  // The bytes that have come, which may be none even if it `waits`.
  std::string read(bool waits);
  void write(std::string_view bytes);

 private:
  Descriptor descriptor_;
};

// Spaces out the looks at a socket while the firmware runs, since each is a system call.
class PollTimer {
 public:
  bool is_due() {
    const auto now = std::chrono::steady_clock::now();
    if (now < next_) return false;
    next_ = now + std::chrono::milliseconds(5);
    return true;
  }

 private:
  std::chrono::steady_clock::time_point next_;
};

}  // namespace pqvp::control

#pragma once

#include <termios.h>

namespace pqvp {

// Keeps a terminal in raw mode while it lives. A signal that ends the process restores it too.
class RawTerminal {
 public:
  enum class Use {
    Wire,    // Every byte passes as it is.
    Person,  // But Ctrl-C still interrupts pqvp, and a line feed still starts a new line.
  };

  // It does nothing if the descriptor is not a terminal.
  RawTerminal(int descriptor, Use use);
  RawTerminal(const RawTerminal&) = delete;
  RawTerminal& operator=(const RawTerminal&) = delete;
  ~RawTerminal();

  // Safe in a signal handler.
  static void restore_all();

 private:
  static inline RawTerminal* newest_ = nullptr;

  int descriptor_;
  termios before_{};
  RawTerminal* older_ = nullptr;
};

}  // namespace pqvp

#pragma once

#include <array>
#include <string>

#include "models/common/types.hpp"

namespace pqvp {

// A task of an RTOS, as a debugger shows it.
struct TaskView {
  u32 number = 0;  // From 1, and never given to another task.
  std::string name;
  bool is_running = false;
  // Where it was when it last stopped running. These mean nothing for the running task.
  std::array<u32, 32> x{};
  u32 pc = 0;
};

}  // namespace pqvp

#pragma once

#include <string>

#include "vp/platform/platform.hpp"

namespace pqvp::gdb {

// The answer to gdb's `monitor COMMAND`.
std::string answer_monitor(std::string_view command, const Platform& platform);

}  // namespace pqvp::gdb

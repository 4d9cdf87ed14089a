#pragma once

#include "models/common/types.hpp"

namespace pqvp::core {

struct EngineOptions {
  bool translate = true;  // Ignored where can_translate() is false.
  u32 hot_after = 40;     // Interpreted runs of a superblock before it is translated.
};

// Whether this host is x86-64 and lets us run generated code.
bool can_translate();

}  // namespace pqvp::core

#pragma once

#include "models/common/types.hpp"

namespace pqvp::core {

struct EngineOptions {
  bool translate = true;  // Ignored where can_translate() is false.
  u32 hot_after = 40;     // Interpreted runs of a superblock before it is translated.
  // The instructions that the superblocks may hold. Each takes up to 200 bytes of the host.
  u32 max_steps = 4'000'000;
  u32 code_bytes = 32 << 20;  // The translator's room at first.
};

// The work that an engine has put into code, in instructions.
struct EngineCounts {
  u64 built_steps = 0;
  u64 translated_steps = 0;
};

// Whether this host is x86-64 and lets us run generated code.
bool can_translate();

}  // namespace pqvp::core

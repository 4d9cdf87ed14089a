#pragma once

#include "models/cache/command.hpp"
#include "models/cache/tag_store.hpp"

namespace pqvp::cache {

struct Cost {
  u64 cycles = 0;
  bool slow = false;
};

// Walks a command's bit-line steps, as docs/reference/blocks/cache.md lists them, through the tags.
Cost schedule(const Command& command, u32 row_lines, TagStore& tags, u32 step_cycles = kStepCycles);

}  // namespace pqvp::cache

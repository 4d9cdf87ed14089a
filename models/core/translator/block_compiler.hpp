#pragma once

#include <optional>
#include <utility>
#include <vector>

#include "models/core/translator/code_arena.hpp"

namespace pqvp::core {

struct CompiledBlock {
  const void* code = nullptr;
  // Each exit that can be linked, with the end of its `jmp rel32`.
  std::vector<std::pair<const Exit*, u8*>> open_jumps;
};

// Empty if the arena is full.
std::optional<CompiledBlock> compile_block(Superblock& block, const HartState& state,
                                           CodeArena& arena);

}  // namespace pqvp::core

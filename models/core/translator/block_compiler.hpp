#pragma once

#include <optional>
#include <utility>
#include <vector>

#include "models/core/translator/code_arena.hpp"

namespace pqvp::core {

// The jump cache is keyed by address alone, so it can serve only one state of the pipeline.
inline bool uses_jump_cache(const Exit& exit) {
  return exit.kind == Exit::Kind::Indirect && exit.pipeline == kRedirected;
}

struct CompiledBlock {
  const void* code = nullptr;
  // Each exit that can be linked, with the end of its `jmp rel32`.
  std::vector<std::pair<const Exit*, u8*>> open_jumps;
};

// Empty if the arena is full.
std::optional<CompiledBlock> compile_block(Superblock& block, const Context& context,
                                           CodeArena& arena);

}  // namespace pqvp::core

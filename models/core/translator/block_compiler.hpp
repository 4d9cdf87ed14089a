#pragma once

#include "models/core/translator/code_arena.hpp"
#include "models/core/translator/translation.hpp"

namespace pqvp::core {

// `tag` is added to the keys of the jump cache. The arena must have room.
Translation compile_block(Superblock& block, const Assignment& guests, u64 tag, Context& context,
                          CodeArena& arena);

}  // namespace pqvp::core

#pragma once

#include "models/core/engine/callouts.hpp"

namespace pqvp::core {

// Fills in the superblock's ops.
void prepare_for_interpreter(Superblock& block, const Context& context);

// Runs `block`, whose expected cycles must fit the budget, and then its known successors while they
// fit too and have run fewer than `hot_after` times.
Departure interpret(Superblock* block, Context& context, u32 hot_after);

}  // namespace pqvp::core

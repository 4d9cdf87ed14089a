#pragma once

#include <memory>

#include "models/common/block.hpp"

namespace pqvp {

// Puts a mapped block at `base`, as an address decoder in front of it would: the block itself goes
// on seeing its default addresses. A block that is already there is returned as it is.
std::unique_ptr<Block> move_block(std::unique_ptr<Block> block, u32 base);

}  // namespace pqvp

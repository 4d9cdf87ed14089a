#pragma once

#include <memory>

#include "models/common/block.hpp"

namespace pqvp {

// Wraps any implementation of a user's block. It offers the block only its own opcodes, counts the
// traffic on its links, and turns whatever its model throws into a Mismatch.
std::unique_ptr<Block> frame_users_block(std::unique_ptr<Block> block, const BlockType& type,
                                         const Settings& settings);

}  // namespace pqvp

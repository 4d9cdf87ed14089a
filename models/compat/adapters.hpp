#pragma once

#include "models/common/block.hpp"

// Today's Block for what release 0.1.0 passed around. Each is the block itself where there is one.
namespace pqvp::compat {

std::shared_ptr<Block> block_for(DataCache& cache);
std::shared_ptr<Block> block_for(MappedTarget& target, AddressRange addresses);
std::shared_ptr<Block> block_for(Block& block, AddressRange addresses);

}  // namespace pqvp::compat

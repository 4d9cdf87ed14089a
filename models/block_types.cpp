#include <algorithm>

#include "models/cache/cache.hpp"
#include "models/common/block.hpp"
#include "models/csram/csram.hpp"
#include "models/mckeycutter/mckeycutter.hpp"
#include "models/tyrca/tyrca.hpp"
#include "models/vector/vector.hpp"

namespace pqvp {

const std::vector<BlockType>& block_types() {
  static const std::vector<BlockType> types = {
      cache::block_type(), csram::block_type(),  mckeycutter::block_type(),
      tyrca::block_type(), vector::block_type(),
  };
  return types;
}

const BlockType* find_block_type(std::string_view name) {
  const auto found = std::ranges::find(block_types(), name, &BlockType::name);
  return found == block_types().end() ? nullptr : &*found;
}

u8 operands_read_by(u32 instruction) {
  for (const BlockType& type : block_types()) {
    if (!type.operands_read) continue;
    if (const std::optional<u8> operands = type.operands_read(instruction)) return *operands;
  }
  return kRs1 | kRs2 | kRs3;
}

}  // namespace pqvp

#include "models/core/hart/history.hpp"

#include "models/core/engine/superblock.hpp"

namespace pqvp::core {

std::vector<u32> History::last(std::size_t count) const {
  std::vector<u32> addresses;
  for (std::size_t back = 1; back <= entries.size() && addresses.size() < count; ++back) {
    const u64 entry = entries[static_cast<u8>(next - back)];
    if (entry == 0) break;
    if ((entry & kSingleInstruction) != 0) {
      addresses.push_back(static_cast<u32>(entry >> 32));
      continue;
    }
    const auto* exit = std::bit_cast<const Exit*>(static_cast<std::uintptr_t>(entry));
    for (u32 step = exit->steps(); step > 0; --step) {
      addresses.push_back(exit->block->steps[step - 1].pc);
    }
  }
  addresses.resize(std::min(addresses.size(), count));
  std::ranges::reverse(addresses);
  return addresses;
}

void History::detach() {
  const std::vector<u32> addresses = last(entries.size());
  entries = {};
  for (const u32 pc : addresses) note(pc);
}

}  // namespace pqvp::core

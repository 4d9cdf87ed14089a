#include "models/core/engine/fetch_pattern.hpp"

namespace pqvp::core {

FetchPattern::FetchPattern(std::span<const MemorySystem::LookUp> look_ups,
                           const InstructionCache& cache, std::pmr::memory_resource& memory) {
  std::vector<Group> groups;
  for (const MemorySystem::LookUp& look_up : look_ups) {
    const u32 quad = cache.set_of(look_up.line) / 4;
    const u32 lane = cache.set_of(look_up.line) % 4;
    const auto bit = static_cast<u8>(1 << lane);
    // A look-up depends on the cache's contents at the start, unless the stretch has filled its
    // set.
    const bool is_settled = std::ranges::any_of(groups, [=](const Group& group) {
      return group.quad == quad && (group.filled & bit) != 0;
    });
    if (is_settled && !look_up.fills) continue;

    const auto has_room = [&](const Group& group) {
      const bool is_free = ((group.looked_up | group.filled) & bit) == 0;
      return group.quad == quad && (is_free || group.lines[lane] == look_up.line);
    };
    if (groups.empty() || !has_room(groups.back())) groups.push_back({.quad = quad});
    Group& group = groups.back();
    group.lines[lane] = look_up.line;
    if (!is_settled) group.looked_up |= bit;
    if (!is_settled && look_up.hits) group.hits |= bit;
    if (look_up.fills) group.filled |= bit;
    fills_ |= look_up.fills;
  }
  groups_ = copy_into(memory, groups);
}

}  // namespace pqvp::core

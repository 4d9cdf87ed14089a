#pragma once

#include <array>
#include <bit>
#include <memory_resource>
#include <span>
#include <vector>

#include "models/core/memories/memory_system.hpp"

namespace pqvp::core {

template <class Item>
std::span<const Item> copy_into(std::pmr::memory_resource& memory, const std::vector<Item>& items) {
  if (items.empty()) return {};
  Item* const copy = std::pmr::polymorphic_allocator<Item>(&memory).allocate(items.size());
  return {copy, std::uninitialized_copy(items.begin(), items.end(), copy)};
}

// What a stretch of code has found in the instruction cache, and what it has read into it.
class FetchPattern {
 public:
  FetchPattern() = default;
  // It keeps its data in `memory`, and never gives that back.
  FetchPattern(std::span<const MemorySystem::LookUp> look_ups, const InstructionCache& cache,
               std::pmr::memory_resource& memory);

  bool fills() const { return fills_; }

  // Whether the same look-ups would have the same results now.
  bool fits(InstructionCache& cache) const {
    Quad wrong{};
    for (const Group& group : groups_) {
      const auto hits = std::bit_cast<Quad>(cache.quads()[group.quad] == group.lines);
      wrong |= (hits ^ kLanes[group.hits]) & kLanes[group.looked_up];
    }
    const auto halves = std::bit_cast<std::array<u64, 2>>(wrong);
    return (halves[0] | halves[1]) == 0;
  }

  void fill(InstructionCache& cache) const {
    for (const Group& group : groups_) {
      Quad& lines = cache.quads()[group.quad];
      lines ^= (lines ^ group.lines) & kLanes[group.filled];
    }
    cache.note_change();
  }

 private:
  using Quad = InstructionCache::Quad;

  // Up to four lines in one quad of sets. The masks have a bit for each.
  struct Group {
    Quad lines{};
    u32 quad = 0;
    u8 looked_up = 0;  // In what the cache held before the stretch.
    u8 hits = 0;
    u8 filled = 0;
  };

  // Each mask, with its bits widened to lanes.
  static constexpr auto kLanes = []<u32... Mask>(std::integer_sequence<u32, Mask...>) {
    return std::array{Quad{-(Mask & 1), -(Mask >> 1 & 1), -(Mask >> 2 & 1), -(Mask >> 3)}...};
  }(std::make_integer_sequence<u32, 16>{});

  std::span<const Group> groups_;
  bool fills_ = false;
};

}  // namespace pqvp::core

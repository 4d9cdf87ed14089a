#pragma once

#include <initializer_list>
#include <iterator>
#include <random>

#include "models/common/types.hpp"

namespace pqvp {

// Seeded choices that are the same with every standard library.
class Dice {
 public:
  explicit Dice(u32 seed) : generator_(seed) {}

  u32 word() { return static_cast<u32>(generator_()); }
  u32 below(std::size_t bound) { return static_cast<u32>(word() % bound); }
  int between(int low, int high) { return low + static_cast<int>(below(high - low + 1)); }
  bool one_in(u32 chances) { return below(chances) == 0; }
  bool chance(u32 percent) { return below(100) < percent; }

  template <class Items>
  const auto& pick(const Items& items) {
    return *std::next(std::begin(items), below(std::size(items)));
  }
  template <class Item>
  Item pick(std::initializer_list<Item> items) {
    return items.begin()[below(items.size())];
  }

  // Leans towards the values that arithmetic gets wrong.
  u32 operand() {
    if (one_in(4)) return pick({0U, 1U, ~0U, 0x80000000U, 0x7fffffffU, 31U, 32U});
    if (!one_in(3)) return word();
    const u32 value = word();
    return value >> below(32);
  }

  // The same for a word that may be taken as lanes of 8, 16 or 32 bits.
  u32 lanes() {
    if (one_in(2)) return operand();
    const u32 width = pick({8U, 16U});
    const u32 top = 1U << (width - 1);
    u32 value = 0;
    for (u32 i = 0; i < 32; i += width) {
      value |= pick({0U, 1U, top - 1, top, top + 1, 2 * top - 1, below(2 * top)}) << i;
    }
    return value;
  }

 private:
  std::mt19937 generator_;
};

}  // namespace pqvp

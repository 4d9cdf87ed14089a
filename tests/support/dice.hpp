#pragma once

#include <cstdint>
#include <initializer_list>
#include <iterator>
#include <random>

namespace pqvp::test {

// Seeded choices that are the same with every standard library.
class Dice {
 public:
  explicit Dice(std::uint32_t seed) : generator_(seed) {}

  std::uint32_t word() { return static_cast<std::uint32_t>(generator_()); }
  std::uint32_t below(std::size_t bound) { return static_cast<std::uint32_t>(word() % bound); }
  int between(int low, int high) { return low + static_cast<int>(below(high - low + 1)); }
  bool one_in(std::uint32_t chances) { return below(chances) == 0; }

  bool chance(std::uint32_t percent) { return below(100) < percent; }

  template <class Items>
  const auto& pick(const Items& items) {
    return *std::next(std::begin(items), below(std::size(items)));
  }
  template <class Item>
  Item pick(std::initializer_list<Item> items) {
    return items.begin()[below(items.size())];
  }

  // Leans towards the values that arithmetic gets wrong.
  std::uint32_t operand() {
    if (one_in(4)) return pick({0U, 1U, ~0U, 0x80000000U, 0x7fffffffU, 31U, 32U});
    return one_in(3) ? word() >> below(32) : word();
  }

 private:
  std::mt19937 generator_;
};

}  // namespace pqvp::test

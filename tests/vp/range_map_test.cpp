#include "vp/loader/range_map.hpp"

#include <algorithm>
#include <array>
#include <random>

#include "tests/support/catch.hpp"

namespace pqvp::test {

TEST_CASE("a range map agrees with an array that has a value for each address") {
  std::mt19937 random(1);
  for (int round = 0; round < 100; ++round) {
    RangeMap<int> map;
    std::array<std::optional<int>, 40> expected;
    for (int value = 0; value < 12; ++value) {
      const u64 begin = random() % 30;
      const u64 end = begin + random() % 10;
      map.assign(begin, end, value);
      std::fill(expected.begin() + begin, expected.begin() + end, value);
    }
    for (u64 address = 0; address < expected.size(); ++address) {
      REQUIRE(map.at(address) == expected[address]);
    }
  }
}

}  // namespace pqvp::test

#include "models/common/keccak.hpp"

#include <bit>

namespace pqvp {
namespace {

// FIPS 202, algorithms 5 and 6: an 8-bit LFSR sets the bits at positions 2^j - 1.
constexpr auto kRoundConstants = [] {
  std::array<u64, kKeccakRounds> constants{};
  unsigned lfsr = 1;
  for (u64& constant : constants) {
    for (unsigned j = 0; j < 7; ++j) {
      constant |= u64{lfsr & 1} << ((1U << j) - 1);
      lfsr = (lfsr << 1) ^ ((lfsr >> 7) * 0x171);
    }
  }
  return constants;
}();

// FIPS 202, algorithm 2.
constexpr auto kRotations = [] {
  std::array<int, 25> rotations{};
  for (int t = 0, x = 1, y = 0; t < 24; ++t) {
    rotations[x + 5 * y] = (t + 1) * (t + 2) / 2 % 64;
    const int next_y = (2 * x + 3 * y) % 5;
    x = y;
    y = next_y;
  }
  return rotations;
}();

}  // namespace

void keccak_permute(std::array<u64, 25>& lanes) {
  for (const u64 constant : kRoundConstants) {
    std::array<u64, 5> parity{};
    for (int i = 0; i < 25; ++i) parity[i % 5] ^= lanes[i];

    std::array<u64, 25> moved{};
    for (int x = 0; x < 5; ++x) {
      const u64 theta = parity[(x + 4) % 5] ^ std::rotl(parity[(x + 1) % 5], 1);
      for (int y = 0; y < 5; ++y) {
        moved[y + 5 * ((2 * x + 3 * y) % 5)] =
            std::rotl(lanes[x + 5 * y] ^ theta, kRotations[x + 5 * y]);
      }
    }
    for (int row = 0; row < 25; row += 5) {
      for (int x = 0; x < 5; ++x) {
        lanes[row + x] = moved[row + x] ^ (~moved[row + (x + 1) % 5] & moved[row + (x + 2) % 5]);
      }
    }
    lanes[0] ^= constant;
  }
}

}  // namespace pqvp

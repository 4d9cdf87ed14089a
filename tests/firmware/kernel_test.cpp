// The kernels that no parameter set changes, against the plainest code for the same job.

#include <algorithm>
#include <array>
#include <cstdint>
#include <random>
#include <vector>

#include "tests/support/catch.hpp"

extern "C" {
#include "firmware/crypto/hqc/gf256.h"
#include "firmware/crypto/hqc/hooks.h"
#include "firmware/crypto/mceliece/hooks.h"
}

namespace {

template <typename Word>
void check_sort(void (*sort)(Word*, std::size_t)) {
  constexpr Word kLargest = ~Word{0} >> 1;
  std::mt19937_64 random(3);
  for (std::size_t count = 0; count <= 300; ++count) {
    std::vector<Word> values(count);
    for (Word& value : values) {
      const std::array<Word, 4> choices = {0, kLargest, static_cast<Word>(random() % 8),
                                           static_cast<Word>(random() & kLargest)};
      value = choices.at(random() % choices.size());
    }
    std::vector<Word> expected = values;
    std::ranges::sort(expected);
    sort(values.data(), count);
    REQUIRE(values == expected);
  }
}

std::array<std::uint64_t, 2> shift_and_add(std::uint64_t a, std::uint64_t b) {
  std::array<std::uint64_t, 2> product{};
  for (unsigned i = 0; i < 64; ++i) {
    if ((a >> i & 1) == 0) continue;
    product[0] ^= b << i;
    if (i > 0) product[1] ^= b >> (64 - i);
  }
  return product;
}

}  // namespace

TEST_CASE("the sorting networks sort every length") {
  check_sort(sort31);
  check_sort(sort63);
}

TEST_CASE("the word product is carry-less multiplication") {
  std::mt19937_64 random(4);
  std::vector<std::uint64_t> words = {0, 1, UINT64_MAX, std::uint64_t{1} << 63};
  while (words.size() < 40) words.push_back(random());
  for (const std::uint64_t a : words) {
    for (const std::uint64_t b : words) {
      std::array<std::uint64_t, 2> product{};
      hqc_word_product(product.data(), a, b);
      REQUIRE(product == shift_and_add(a, b));
    }
  }
}

TEST_CASE("GF(256) products and inverses follow the powers of z") {
  std::array<std::uint8_t, 255> powers{};
  unsigned element = 1;
  for (std::uint8_t& power : powers) {
    power = static_cast<std::uint8_t>(element);
    element = element << 1 ^ (element >= 0x80 ? 0x11d : 0);
  }
  for (std::size_t i = 0; i < 255; ++i) {
    for (std::size_t j = 0; j < 255; ++j) {
      REQUIRE(gf256_multiply(powers[i], powers[j]) == powers[(i + j) % 255]);
    }
    REQUIRE(gf256_multiply(powers[i], 0) == 0);
    REQUIRE(gf256_inverse(powers[i]) == powers[(255 - i) % 255]);
  }
  CHECK(gf256_inverse(0) == 0);
}

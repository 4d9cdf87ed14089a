#pragma once

#include <algorithm>
#include <cstring>
#include <numeric>
#include <string>
#include <vector>

#include "models/common/keccak.hpp"
#include "tests/rtl-cosim/mckeycutter/field_oracle.hpp"

namespace pqvp::test::mckeycutter {

template <typename Number>
std::vector<Number> numbers_in(std::string_view bytes) {
  std::vector<Number> numbers(bytes.size() / sizeof(Number));
  std::ranges::copy(bytes, reinterpret_cast<char*>(numbers.data()));
  return numbers;
}

template <typename Number>
std::string bytes_of(const std::vector<Number>& numbers) {
  return {reinterpret_cast<const char*>(numbers.data()), numbers.size() * sizeof(Number)};
}

// For a message shorter than a block.
inline std::string shake256(std::string message, std::size_t size) {
  constexpr std::size_t kRate = 136;
  message += '\x1f';
  message.resize(kRate);
  message.back() |= '\x80';
  std::array<u64, 25> lanes{};
  std::memcpy(lanes.data(), message.data(), kRate);
  std::string output;
  while (output.size() < size) {
    keccak_permute(lanes);
    output.append(reinterpret_cast<const char*>(lanes.data()), kRate);
  }
  return output.substr(0, size);
}

// A seed's expansion, cut as the specification says.
struct Expansion {
  Expansion(const Set& set, const std::string& seed) {
    const u32 key_bytes = 4U << set.m;
    const std::string stream = shake256('\x40' + seed, set.n / 8 + key_bytes + 2 * set.t + 32);
    secret = stream.substr(0, set.n / 8);
    keys = numbers_in<u32>(stream.substr(secret.size(), key_bytes));
    beta = numbers_in<u16>(stream.substr(secret.size() + key_bytes, 2 * set.t));
    for (u16& coefficient : beta) coefficient &= static_cast<u16>((1U << set.m) - 1);
    next_seed = stream.substr(stream.size() - 32);
  }

  std::vector<u16> permutation() const {
    std::vector<u16> order(keys.size());
    std::iota(order.begin(), order.end(), u16{0});
    std::ranges::sort(order, {}, [this](u16 index) { return keys[index]; });
    return order;
  }

  std::string secret;
  std::vector<u32> keys;
  std::vector<u16> beta;
  std::string next_seed;
};

// What a SORT job gives.
inline std::vector<u32> sorted_runs(std::vector<u32> words, u32 run_bits) {
  const std::size_t run = std::size_t{1} << run_bits;
  for (std::size_t first = 0; first < words.size(); first += run) {
    std::sort(words.data() + first, words.data() + std::min(first + run, words.size()));
  }
  return words;
}

}  // namespace pqvp::test::mckeycutter

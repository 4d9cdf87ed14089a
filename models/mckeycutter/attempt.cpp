#include "models/mckeycutter/attempt.hpp"

#include <algorithm>
#include <cstring>
#include <span>

#include "models/common/keccak.hpp"
#include "models/mckeycutter/field.hpp"

namespace pqvp::mckeycutter {
namespace {

using Vector = std::vector<u16>;

std::vector<u8> expand(const Seed& seed, u32 size) {
  constexpr u8 kKeyGeneration = 0x40;
  std::array<u8, 200> padded{kKeyGeneration};
  std::ranges::copy(seed, padded.begin() + 1);
  padded[1 + seed.size()] = 0x1f;
  padded[kShake256Rate - 1] = 0x80;
  auto lanes = std::bit_cast<std::array<u64, 25>>(padded);

  std::vector<u8> stream(size);
  for (u32 done = 0; done < size; done += kShake256Rate) {
    keccak_permute(lanes);
    std::memcpy(&stream[done], lanes.data(), std::min(kShake256Rate, size - done));
  }
  return stream;
}

template <class Number>
std::vector<Number> take(std::span<const u8>& stream, u32 count) {
  std::vector<Number> numbers(count);
  std::memcpy(numbers.data(), stream.data(), count * sizeof(Number));
  stream = stream.subspan(count * sizeof(Number));
  return numbers;
}

Vector extension_product(const Parameters& set, const Vector& a, const Vector& b) {
  const Field& field = Field::of(set.m);
  Vector product(2 * set.t - 1);
  for (u32 i = 0; i < set.t; ++i) {
    for (u32 j = 0; j < set.t; ++j) product[i + j] ^= field.multiply(a[i], b[j]);
  }
  for (u32 excess = set.t - 1; excess-- > 0;) {
    for (const auto& [degree, coefficient] : set.tail) {
      product[excess + degree] ^= field.multiply(product[excess + set.t], coefficient);
    }
  }
  product.resize(set.t);
  return product;
}

// Solves g(beta) = 0 for g's coefficients, with one linear equation for each coordinate.
Vector minimal_polynomial(const Parameters& set, const Vector& beta) {
  const Field& field = Field::of(set.m);
  std::vector<Vector> equations(set.t, Vector(set.t + 1));
  Vector power(set.t);
  power[0] = 1;
  for (u32 exponent = 0; exponent <= set.t; ++exponent) {
    for (u32 i = 0; i < set.t; ++i) equations[i][exponent] = power[i];
    power = extension_product(set, power, beta);
  }

  for (u32 column = 0; column < set.t; ++column) {
    const auto found = std::find_if(equations.begin() + column, equations.end(),
                                    [column](const Vector& row) { return row[column] != 0; });
    if (found == equations.end()) return {};
    Vector& pivot = equations[column];
    std::swap(pivot, *found);
    const u16 scale = field.inverse(pivot[column]);
    for (u16& entry : pivot) entry = field.multiply(entry, scale);
    for (Vector& row : equations) {
      const u16 factor = &row == &pivot ? 0 : row[column];
      for (u32 i = column; i <= set.t; ++i) row[i] ^= field.multiply(pivot[i], factor);
    }
  }
  Vector solution(set.t);
  std::ranges::transform(equations, solution.begin(), [](const Vector& row) { return row.back(); });
  return solution;
}

Vector sorting_order(const std::vector<u32>& keys) {
  Vector order(keys.size());
  for (std::size_t i = 0; i < order.size(); ++i) order[i] = static_cast<u16>(i);
  const auto key_of = [&keys](u16 index) { return keys[index]; };
  std::ranges::sort(order, {}, key_of);
  return std::ranges::adjacent_find(order, {}, key_of) == order.end() ? order : Vector();
}

}  // namespace

bool has_equal_sort_keys(const Parameters& set, const Seed& seed) {
  const std::vector<u8> expansion = expand(seed, set.expansion_bytes());
  std::span<const u8> stream = std::span(expansion).subspan(set.n / 8);
  return sorting_order(take<u32>(stream, set.q())).empty();
}

Attempt::Attempt(const Parameters& set, const Seed& from) : seed(from) {
  const std::vector<u8> expansion = expand(from, set.expansion_bytes());
  std::span<const u8> stream = std::span(expansion).subspan(set.n / 8);
  permutation = sorting_order(take<u32>(stream, set.q()));
  Vector beta = take<u16>(stream, set.t);
  for (u16& coefficient : beta) coefficient &= static_cast<u16>(set.q() - 1);
  polynomial = minimal_polynomial(set, beta);
  std::ranges::copy(stream, next_seed.begin());
}

}  // namespace pqvp::mckeycutter

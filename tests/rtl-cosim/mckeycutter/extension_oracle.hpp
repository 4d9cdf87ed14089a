#pragma once

#include <utility>
#include <vector>

#include "tests/rtl-cosim/mckeycutter/field_oracle.hpp"

// Schoolbook arithmetic in GF(q)[y] modulo F(y), with the specification's round-4 polynomials.
namespace pqvp::test::mckeycutter {

// The constant term comes first.
using Polynomial = std::vector<u32>;

// The exponents and coefficients of F(y) - y^t.
inline std::vector<std::pair<u32, u32>> low_terms(const Set& set) {
  if (set.t == 64) return {{3, 1}, {1, 1}, {0, 2}};
  if (set.t == 96) return {{10, 1}, {9, 1}, {6, 1}, {0, 1}};
  if (set.t == 119) return {{8, 1}, {0, 1}};
  return {{7, 1}, {2, 1}, {1, 1}, {0, 1}};
}

inline Polynomial monomial(const Set& set, u32 exponent, u32 coefficient = 1) {
  Polynomial result(set.t);
  result[exponent] = coefficient;
  return result;
}

inline Polynomial reduce(const Set& set, Polynomial f) {
  const auto terms = low_terms(set);
  for (; f.size() > set.t; f.pop_back()) {
    for (const auto& [exponent, factor] : terms) {
      f[f.size() - 1 - set.t + exponent] ^= multiply(set, f.back(), factor);
    }
  }
  return f;
}

inline Polynomial product(const Set& set, const Polynomial& a, const Polynomial& b) {
  Polynomial result(2 * set.t);
  for (u32 i = 0; i < set.t; ++i) {
    for (u32 j = 0; j < set.t; ++j) result[i + j] ^= multiply(set, a[i], b[j]);
  }
  return reduce(set, result);
}

inline Polynomial square(const Set& set, const Polynomial& a) {
  Polynomial result(2 * set.t);
  for (u32 i = 0; i < set.t; ++i) result[2 * i] = multiply(set, a[i], a[i]);
  return reduce(set, result);
}

// The trace of `a` in the subfield GF(q^degree).
inline Polynomial trace(const Set& set, Polynomial a, u32 degree) {
  Polynomial sum(set.t);
  for (u32 conjugate = 0; conjugate < set.t / degree; ++conjugate) {
    for (u32 i = 0; i < set.t; ++i) sum[i] ^= a[i];
    for (u32 i = 0; i < set.m * degree; ++i) a = square(set, a);
  }
  return sum;
}

// Horner's rule, in either field, for the monic polynomial whose low coefficients are `g`.
inline u32 evaluate(const Set& set, const Polynomial& g, u32 point) {
  u32 value = 1;
  for (u32 i = set.t; i-- > 0;) value = multiply(set, value, point) ^ g[i];
  return value;
}

inline Polynomial evaluate(const Set& set, const Polynomial& g, const Polynomial& point) {
  Polynomial value = monomial(set, 0);
  for (u32 i = set.t; i-- > 0;) {
    value = product(set, value, point);
    value[0] ^= g[i];
  }
  return value;
}

}  // namespace pqvp::test::mckeycutter

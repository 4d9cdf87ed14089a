#pragma once

// Single products in GF(2^m), on the integer multiplier. A factor is split into its bits at 0, 1
// and 2 modulo 3. A product of two parts adds at most five terms in a place, so its carries stop
// short of the next place that counts.

#include "firmware/crypto/mceliece/field.h"

enum { EVERY_THIRD_BIT = 0x09249249 };

static inline uint32_t scalar_reduce(uint32_t product) {
  // The quotient by z^12 + z^3 + 1, or by z^13 + (z + 1)(z^3 + 1).
  uint32_t quotient = product >> MCELIECE_M;
  if (MCELIECE_M == 13) {
    quotient ^= quotient >> 9 ^ quotient >> 10;
    quotient ^= quotient << 1;
  } else {
    quotient ^= quotient >> 9;
  }
  return (product ^ quotient ^ quotient << 3) % MCELIECE_Q;
}

static inline uint32_t scalar_multiply(uint32_t a, uint32_t b) {
  const uint32_t m0 = EVERY_THIRD_BIT, m1 = m0 << 1, m2 = m0 << 2;
  const uint32_t a0 = a & m0, a1 = a & m1, a2 = a & m2, b0 = b & m0, b1 = b & m1, b2 = b & m2;
  return scalar_reduce(((a0 * b0 ^ a1 * b2 ^ a2 * b1) & m0) | ((a0 * b1 ^ a1 * b0 ^ a2 * b2) & m1) |
                       ((a0 * b2 ^ a1 * b1 ^ a2 * b0) & m2));
}

static inline uint32_t scalar_square(uint32_t a) {
  const uint32_t m0 = EVERY_THIRD_BIT, m1 = m0 << 1, m2 = m0 << 2;
  const uint32_t a0 = a & m0, a1 = a & m1, a2 = a & m2;
  return scalar_reduce((a0 * a0 & m0) | (a2 * a2 & m1) | (a1 * a1 & m2));
}

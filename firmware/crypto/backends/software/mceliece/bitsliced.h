#pragma once

// GF(2^m), 32 elements at a time. Bit i of word k is bit k of element i.

#include "firmware/crypto/mceliece/field.h"

typedef uint32_t sliced_gf[MCELIECE_M];

// The product may be the same as either factor.
void sliced_multiply(uint32_t product[MCELIECE_M], const uint32_t a[MCELIECE_M],
                     const uint32_t b[MCELIECE_M]);

// Squares the lanes that are set in `lanes`, and clears the others. May work in place.
void sliced_square_lanes(sliced_gf square, const sliced_gf a, uint32_t lanes);

// Puts bit `lane` of each plane of `a` in every lane.
static inline void sliced_spread_lane(sliced_gf out, const sliced_gf a, unsigned lane) {
#pragma GCC unroll 13
  for (int k = 0; k < MCELIECE_M; ++k) out[k] = (uint32_t)((int32_t)(a[k] << (31 - lane)) >> 31);
}

static inline void sliced_fill(sliced_gf out, uint32_t element) {
#pragma GCC unroll 13
  for (int k = 0; k < MCELIECE_M; ++k) out[k] = (uint32_t)((int32_t)(element << (31 - k)) >> 31);
}

// The lanes whose number has this bit, from 0 to 4, set.
static inline uint32_t lanes_with_bit(unsigned bit) {
  static const uint32_t lanes[] = {0xaaaaaaaa, 0xcccccccc, 0xf0f0f0f0, 0xff00ff00, 0xffff0000};
  return lanes[bit];
}

// The product adds the parities of the eight nibbles into the top bit.
static inline uint32_t parity32(uint32_t word) {
  word ^= word >> 1;
  word ^= word >> 2;
  uint32_t nibbles = 0x88888888;
  __asm__("" : "+r"(nibbles));  // Or the compiler would shift and add.
  return (word & 0x11111111) * nibbles >> 31;
}

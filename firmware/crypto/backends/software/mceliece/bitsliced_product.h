#pragma once

// The bitsliced product, for inlining. It is laid out to stay in the core's registers, so include
// this first: it stops the compiler from reordering the file's code.

#ifndef __clang__
#pragma GCC optimize("no-schedule-insns", "no-tree-reassoc", "no-tree-ter")
#endif

#include "firmware/crypto/backends/software/mceliece/bitsliced.h"
#include "firmware/crypto/backends/software/mceliece/unrolled.h"

enum { LOW_PLANES = (MCELIECE_M + 1) / 2, HIGH_PLANES = MCELIECE_M - LOW_PLANES };

// Makes the compiler load operands again, which is cheaper than spilling them.
INLINE void forget_loads(void) { __asm__ volatile("" ::: "memory"); }

// Clears planes m to m + excess - 1, by z^12 = z^3 + 1 or z^13 = z^4 + z^3 + z + 1.
INLINE void reduce_planes(uint32_t* wide, int excess) {
  UNROLLED_FOR(step, excess) {
    const int k = excess - 1 - step;
    const uint32_t high = wide[MCELIECE_M + k];
    wide[MCELIECE_M + k] = 0;
    wide[k] ^= high;
    wide[k + 3] ^= high;
    if (MCELIECE_M == 13) {
      wide[k + 1] ^= high;
      wide[k + 4] ^= high;
    }
  }
}

INLINE void add_plane_products(uint32_t* sum, const uint32_t* a, uint32_t b, int count) {
  UNROLLED_FOR(k, count) sum[k] ^= a[k] & b;
}

INLINE uint32_t sum_of_halves(const sliced_gf a, int k) {
  return k < HIGH_PLANES ? a[k] ^ a[LOW_PLANES + k] : a[k];
}

// One level of Karatsuba: with y = z^LOW_PLANES, the product is
// (1 + y)(a0 b0 + y a1 b1) + y (a0 + a1)(b0 + b1).
INLINE void multiply_planes(sliced_gf product, const sliced_gf a, const sliced_gf b) {
  uint32_t wide[MCELIECE_M + LOW_PLANES], high[HIGH_PLANES], low[LOW_PLANES];
  UNROLLED_FOR(k, MCELIECE_M + LOW_PLANES) wide[k] = 0;
  UNROLLED_FOR(k, HIGH_PLANES) high[k] = a[LOW_PLANES + k];
  UNROLLED_FOR(k, HIGH_PLANES) {
    add_plane_products(wide + LOW_PLANES + k, high, b[LOW_PLANES + k], HIGH_PLANES);
  }
  reduce_planes(wide, HIGH_PLANES - 1);
  forget_loads();
  UNROLLED_FOR(k, LOW_PLANES) low[k] = a[k];
  UNROLLED_FOR(k, LOW_PLANES) add_plane_products(wide + k, low, b[k], LOW_PLANES);
  UNROLLED_FOR(k, HIGH_PLANES) low[k] ^= a[LOW_PLANES + k];
  forget_loads();
  UNROLLED_FOR(k, MCELIECE_M) wide[MCELIECE_M + LOW_PLANES - 1 - k] ^= wide[MCELIECE_M - 1 - k];
  UNROLLED_FOR(k, LOW_PLANES) {
    add_plane_products(wide + LOW_PLANES + k, low, sum_of_halves(b, k), LOW_PLANES);
  }
  reduce_planes(wide, LOW_PLANES);
  forget_loads();
  UNROLLED_FOR(k, MCELIECE_M) product[k] = wide[k];
}

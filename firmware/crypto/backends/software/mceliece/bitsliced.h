#pragma once

// GF(2^m), 32 elements at a time, as the `sliced_gf` of hooks.h.

#include <stdbool.h>

#include "firmware/crypto/mceliece/hooks.h"

// NOLINTNEXTLINE(bugprone-macro-parentheses): `k` is declared.
#define UNROLLED_FOR(k, count) _Pragma("GCC unroll 26") for (int k = 0; (k) < (count); ++(k))

// The product may be the same as either factor.
void sliced_multiply(uint32_t product[MCELIECE_M], const uint32_t a[MCELIECE_M],
                     const uint32_t b[MCELIECE_M]);

// Squares the lanes that are set in `lanes`, and clears the others. May work in place.
void sliced_square_lanes(sliced_gf square, const sliced_gf a, uint32_t lanes);

// Element i is lane i % 32 of sliced[i / 32]. Lanes past `count` in the last word are zero.
void sliced_from_elements(sliced_gf* sliced, const gf* elements, size_t count);
void sliced_to_elements(gf* elements, const sliced_gf* sliced, size_t count);

static inline void sliced_fill(sliced_gf out, uint32_t element) {
  UNROLLED_FOR(k, MCELIECE_M) out[k] = (uint32_t)((int32_t)(element << (31 - k)) >> 31);
}

static inline uint32_t nonzero_lanes(const sliced_gf a) {
  uint32_t lanes = 0;
  UNROLLED_FOR(k, MCELIECE_M) lanes |= a[k];
  return lanes;
}

// The lanes whose number has this bit, from 0 to 4, set.
static inline __attribute__((always_inline)) uint32_t lanes_with_bit(unsigned bit) {
  static const uint32_t lanes[] = {0xaaaaaaaa, 0xcccccccc, 0xf0f0f0f0, 0xff00ff00, 0xffff0000};
  return lanes[bit];
}

// Exchanges the lanes of `low` whose number has this bit with the lanes of `high` that lack it.
static inline __attribute__((always_inline)) void exchange_lanes(uint32_t* low, uint32_t* high,
                                                                 unsigned bit) {
  const uint32_t change = (*low ^ *high << (1 << bit)) & lanes_with_bit(bit);
  *low ^= change;
  *high ^= change >> (1 << bit);
}

// Bit k is the parity of word k. Destroys the words, by folding pairs of them into one.
static inline __attribute__((always_inline)) uint32_t parities_of_sixteen(uint32_t words[16]) {
  UNROLLED_FOR(bit, 4) {
    UNROLLED_FOR(k, 8) {
      if (k >= 8 >> bit) continue;
      exchange_lanes(&words[2 * k], &words[2 * k + 1], bit);
      words[k] = words[2 * k] ^ words[2 * k + 1];
    }
  }
  return (words[0] ^ words[0] << 16) >> 16;
}

static inline __attribute__((always_inline)) uint32_t sliced_sum_of_lanes(const sliced_gf a) {
  uint32_t words[16];
  UNROLLED_FOR(k, 16) words[k] = k < MCELIECE_M ? a[k] : 0;
  return parities_of_sixteen(words);
}

static inline uint32_t count_ones(uint32_t word) {
  word -= word >> 1 & 0x55555555;
  word = (word & 0x33333333) + (word >> 2 & 0x33333333);
  return ((word + (word >> 4)) & 0x0f0f0f0f) * 0x01010101 >> 24;
}

// Karatsuba's method as straight-line code, with a function for each length.

#ifndef __clang__  // As in zbc/hqc/leaf.c.
#pragma GCC optimize("no-schedule-insns", "no-tree-reassoc", "no-tree-ter", "rename-registers")
#endif

#include "firmware/crypto/backends/bitmanip/hqc/karatsuba.h"

#include "firmware/crypto/backends/bitmanip/common/instructions.h"

#define INLINE static inline __attribute__((always_inline))

enum { MOST_PAIRWISE = 5, MOST_IN_REGISTERS = 2 * MOST_PAIRWISE };

typedef void multiplier(uint32_t* product, const uint32_t* a, const uint32_t* b, size_t words);

// Makes a_i b_j + a_j b_i from one product, (a_i + a_j)(b_i + b_j). What that adds too much is the
// polynomial of the a_i b_i times the one whose words are all 1, and so is made of running sums.
INLINE void pairwise(uint32_t* product, const uint32_t* a, const uint32_t* b, size_t words) {
  uint32_t sums[2 * MOST_PAIRWISE];
  uint32_t running = 0;
#pragma GCC unroll 5
  for (size_t i = 0; i < words; ++i) {
    sums[i] = running ^ carryless_low(a[i], b[i]);
    running = sums[i] ^ carryless_high(a[i], b[i]);
  }
#pragma GCC unroll 5
  for (size_t i = 0; i < words; ++i) sums[words + i] = running ^ sums[i];
#pragma GCC unroll 5
  for (size_t i = 0; i < words; ++i) {
#pragma GCC unroll 5
    for (size_t j = 0; j < words; ++j) {
      if (j <= i) continue;
      sums[i + j] ^= carryless_low(a[i] ^ a[j], b[i] ^ b[j]);
      sums[i + j + 1] ^= carryless_high(a[i] ^ a[j], b[i] ^ b[j]);
    }
  }
#pragma GCC unroll 10
  for (size_t i = 0; i < 2 * words; ++i) product[i] = sums[i];
}

INLINE void add_halves(uint32_t* sum, const uint32_t* in, size_t words) {
  const size_t half = (words + 1) / 2;
#pragma GCC unroll 64
  for (size_t i = 0; i < half; ++i) sum[i] = half + i < words ? in[i] ^ in[half + i] : in[i];
}

// `scratch` has room for 2 (`words` + 1).
INLINE void halve(uint32_t* product, const uint32_t* a, const uint32_t* b, size_t words, uint32_t* scratch, multiplier* below) {
  const size_t half = (words + 1) / 2;
  uint32_t* const middle = scratch + 2 * half;
  below(product, a, b, half);
  if (words > MOST_IN_REGISTERS) __asm__ volatile("" : : : "memory");
  below(product + 2 * half, a + half, b + half, words - half);
  if (words > MOST_IN_REGISTERS) __asm__ volatile("" : : : "memory");
  add_halves(scratch, a, words);
  add_halves(scratch + half, b, words);
  below(middle, scratch, scratch + half, half);
#pragma GCC unroll 64
  for (size_t i = 0; i < half; ++i) {
    const uint32_t inner = product[half + i] ^ product[2 * half + i];
    const uint32_t top = 3 * half + i < 2 * words ? product[3 * half + i] : 0;
    product[half + i] = inner ^ product[i] ^ middle[i];
    product[2 * half + i] = inner ^ top ^ middle[half + i];
  }
}

INLINE void in_registers(uint32_t* product, const uint32_t* a, const uint32_t* b, size_t words) {
  uint32_t result[2 * MOST_IN_REGISTERS];
  uint32_t scratch[2 * MOST_IN_REGISTERS];
  halve(result, a, b, words, scratch, pairwise);
#pragma GCC unroll 20
  for (size_t i = 0; i < 2 * words; ++i) product[i] = result[i];
}

// The operands of one level have two lengths at most: `words`, and one less.
#define LEVEL(name, words, below)                                                             \
  static __attribute__((noinline, unused)) void name##_long(uint32_t* restrict product, const uint32_t* a, const uint32_t* b) { \
    uint32_t scratch[2 * ((words) + 1)]; \
    halve(product, a, b, words, scratch, below); \
  } \
  static __attribute__((noinline, unused)) void name##_short(uint32_t* restrict product, const uint32_t* a, const uint32_t* b) { \
    uint32_t scratch[2 * (words)]; \
    halve(product, a, b, (words) - 1, scratch, below); \
  } \
  INLINE void name(uint32_t* product, const uint32_t* a, const uint32_t* b, size_t length) { \
    (length == (words) ? name##_long : name##_short)(product, a, b); \
  }

#define PART(halvings) (((KARATSUBA_WORDS - 1) >> (halvings)) + 1)

#if HQC_LEVEL == 3
LEVEL(eighths, PART(3), in_registers)
LEVEL(quarters, PART(2), eighths)
#else
LEVEL(quarters, PART(2), in_registers)
#endif
LEVEL(halves, PART(1), quarters)

void hqc_karatsuba_product(uint32_t* product, const uint32_t* a, const uint32_t* b) {
  uint32_t scratch[2 * (KARATSUBA_WORDS + 1)];
  halve(product, a, b, KARATSUBA_WORDS, scratch, halves);
}

// The leaf product on Zbc. Adding a product of two words to a sum takes four instructions, so three
// more levels of Karatsuba pay. They are straight-line code, and the last stays in registers.

// Reordering would gather the products first and the sums last, for which there are no registers.
// Renaming lets loads move away from their uses once the registers are allocated.
#ifndef __clang__
#pragma GCC optimize("no-schedule-insns", "no-tree-reassoc", "no-tree-ter", "rename-registers")
#endif

#include <string.h>

#include "firmware/crypto/backends/karatsuba/hqc/leaf.h"
#include "firmware/crypto/hqc/hooks.h"

#define INLINE static inline __attribute__((always_inline))
#define WITH_ZBC(instruction) ".option push\n.option arch, +zbc\n" instruction "\n.option pop"

enum { SCHOOLBOOK_WORDS = 5, REGISTER_WORDS = 2 * SCHOOLBOOK_WORDS };

_Static_assert(LEAF_WORDS <= 8 * SCHOOLBOOK_WORDS, "Three levels reach the schoolbook product");

typedef void multiplier(uint32_t* product, const uint32_t* a, const uint32_t* b, size_t words);

INLINE uint32_t clmul(uint32_t a, uint32_t b) {
  uint32_t low;
  __asm__(WITH_ZBC("clmul %0, %1, %2") : "=r"(low) : "r"(a), "r"(b));
  return low;
}

INLINE uint32_t clmulh(uint32_t a, uint32_t b) {
  uint32_t high;
  __asm__(WITH_ZBC("clmulh %0, %1, %2") : "=r"(high) : "r"(a), "r"(b));
  return high;
}

INLINE void schoolbook(uint32_t* product, const uint32_t* a, const uint32_t* b, size_t words) {
  uint32_t sums[2 * SCHOOLBOOK_WORDS] = {0};
#pragma GCC unroll 5
  for (size_t i = 0; i < words; ++i) {
#pragma GCC unroll 5
    for (size_t j = 0; j < words; ++j) {
      sums[i + j] ^= clmul(a[i], b[j]);
      sums[i + j + 1] ^= clmulh(a[i], b[j]);
    }
  }
#pragma GCC unroll 10
  for (size_t i = 0; i < 2 * words; ++i) product[i] = sums[i];
}

INLINE uint32_t word_or_zero(const uint32_t* words, size_t count, size_t i) {
  return i < count ? words[i] : 0;
}

// Makes the compiler load a long operand again, which is cheaper than spilling it.
INLINE void forget_loads_if_long(size_t words) {
  if (words > REGISTER_WORDS) __asm__ volatile("" : : : "memory");
}

// The upper half may be a word shorter than the lower.
INLINE void karatsuba(uint32_t* product, const uint32_t* a, const uint32_t* b, size_t words,
                      multiplier* multiply_halves) {
  const size_t half = (words + 1) / 2;
  multiply_halves(product + 2 * half, a + half, b + half, words - half);
  forget_loads_if_long(words);
  multiply_halves(product, a, b, half);
  forget_loads_if_long(words);

  uint32_t a_sum[4 * SCHOOLBOOK_WORDS];
  uint32_t b_sum[4 * SCHOOLBOOK_WORDS];
  uint32_t middle[8 * SCHOOLBOOK_WORDS];
#pragma GCC unroll 20
  for (size_t i = 0; i < half; ++i) {
    a_sum[i] = a[i] ^ word_or_zero(a, words, half + i);
    b_sum[i] = b[i] ^ word_or_zero(b, words, half + i);
  }
  multiply_halves(middle, a_sum, b_sum, half);
#pragma GCC unroll 20
  for (size_t i = 0; i < half; ++i) {
    const uint32_t shared = product[half + i] ^ product[2 * half + i];
    const uint32_t fourth = word_or_zero(product, 2 * words, 3 * half + i);
    product[half + i] = middle[i] ^ product[i] ^ shared;
    product[2 * half + i] = middle[half + i] ^ fourth ^ shared;
  }
}

// Works on a local copy, so that each word is stored only once.
INLINE void one_level(uint32_t* product, const uint32_t* a, const uint32_t* b, size_t words) {
  uint32_t local[2 * REGISTER_WORDS];
  karatsuba(local, a, b, words, schoolbook);
#pragma GCC unroll 20
  for (size_t i = 0; i < 2 * words; ++i) product[i] = local[i];
}

#ifdef KEM_SMALL

// Padded operands split evenly, so each level's code exists once and an instruction cache holds it.
enum { QUARTER = (LEAF_WORDS + 3) / 4 };

static __attribute__((noinline)) void multiply_quarters(uint32_t* product, const uint32_t* a,
                                                        const uint32_t* b, size_t words) {
  (void)words;
  one_level(product, a, b, QUARTER);
}

static __attribute__((noinline)) void multiply_padded_halves(uint32_t* product, const uint32_t* a,
                                                             const uint32_t* b, size_t words) {
  (void)words;
  karatsuba(product, a, b, 2 * QUARTER, multiply_quarters);
}

void hqc_leaf_product(uint32_t* product, const uint32_t* a, const uint32_t* b) {
  uint32_t padded[2][4 * QUARTER];
  uint32_t whole[8 * QUARTER];
  for (size_t i = LEAF_WORDS; i < 4 * QUARTER; ++i) padded[0][i] = padded[1][i] = 0;
  memcpy(padded[0], a, LEAF_WORDS * sizeof *a);
  memcpy(padded[1], b, LEAF_WORDS * sizeof *b);
  karatsuba(whole, padded[0], padded[1], 4 * QUARTER, multiply_padded_halves);
  memcpy(product, whole, 2 * LEAF_WORDS * sizeof *product);
}

#else

INLINE void two_levels(uint32_t* product, const uint32_t* a, const uint32_t* b, size_t words) {
  karatsuba(product, a, b, words, one_level);
}

void hqc_leaf_product(uint32_t* product, const uint32_t* a, const uint32_t* b) {
  karatsuba(product, a, b, LEAF_WORDS, two_levels);
}

#endif

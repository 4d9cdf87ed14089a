#pragma once

// The levels of Karatsuba's method, for lengths that are constants.

#ifndef __clang__  // As in zbc/hqc/leaf.c.
#pragma GCC optimize("no-schedule-insns", "no-tree-reassoc", "no-tree-ter", "rename-registers")
#endif

#include <stddef.h>

#include "firmware/crypto/backends/bitmanip/common/instructions.h"

#define INLINE static inline __attribute__((always_inline))

// A small form keeps its loops rolled, so that it fits an instruction cache.
#ifdef KEM_SMALL
enum { UNROLLED = 1 };
#else
enum { UNROLLED = 36 };
#endif

typedef void multiplier(uint32_t* product, const uint32_t* a, const uint32_t* b);

// Adds a short product to `sum`. One product, (a_i + a_j)(b_i + b_j), stands for a_i b_j + a_j b_i.
// What that adds too much is a run of the a_i b_i in each word, so it is made of running sums.
INLINE void add_pairwise(uint32_t* sum, const uint32_t* a, const uint32_t* b, size_t words) {
  uint32_t running = 0;
#pragma GCC unroll 5
  for (size_t i = 0; i < words; ++i) {
    running ^= carryless_low(a[i], b[i]);
    const uint32_t high = carryless_high(a[i], b[i]);
    sum[i] ^= running;
    sum[words + i] ^= i + 1 < words ? running : high;
    running ^= high;
  }
#pragma GCC unroll 5
  for (size_t i = 1; i < words; ++i) sum[words + i - 1] ^= running;
#pragma GCC unroll 5
  for (size_t i = 0; i < words; ++i) {
#pragma GCC unroll 5
    for (size_t j = 0; j < words; ++j) {
      if (j <= i) continue;
      sum[i + j] ^= carryless_low(a[i] ^ a[j], b[i] ^ b[j]);
      sum[i + j + 1] ^= carryless_high(a[i] ^ a[j], b[i] ^ b[j]);
    }
  }
}

// Makes the compiler finish its stores and load words again, which is cheaper than spilling them.
INLINE void forget_memory(const uint32_t* product, const uint32_t* a) {
  __asm__ volatile("" : : "m"(*product), "m"(*a) : "memory");
}

// The lowest level, whose sums stay in registers. It takes up to 10 words, and the upper half
// may be a word shorter.
INLINE void in_registers(uint32_t* product, const uint32_t* a, const uint32_t* b, size_t words) {
  enum { MOST = 5 };
  forget_memory(product, a);
  const size_t half = (words + 1) / 2;
  uint32_t sum[3 * MOST] = {0};
  uint32_t halves[2][MOST];
  add_pairwise(sum, a, b, half);
  forget_memory(product, a);
#pragma GCC unroll 5
  for (size_t i = 0; i < half; ++i) {
    halves[0][i] = half + i < words ? a[half + i] : 0;
    halves[1][i] = half + i < words ? b[half + i] : 0;
  }
  add_pairwise(sum + half, halves[0], halves[1], words - half);
#pragma GCC unroll 5
  for (size_t i = 0; i < half; ++i) {
    product[i] = sum[i];
    if (3 * half + i < 2 * words) product[3 * half + i] = sum[2 * half + i];
    sum[i] ^= sum[half + i];
    sum[half + i] ^= sum[2 * half + i];
  }
#pragma GCC unroll 5
  for (size_t i = 0; i < half; ++i) {
    halves[0][i] ^= a[i];
    halves[1][i] ^= b[i];
  }
  add_pairwise(sum, halves[0], halves[1], half);
#pragma GCC unroll 10
  for (size_t i = 0; i < 2 * half; ++i) product[half + i] = sum[i];
  forget_memory(product, a);
}

// Joins a word of each half of the low, high and middle products into a word of each quarter.
INLINE void join(uint32_t* quarters, size_t step, const uint32_t* low, const uint32_t* high,
                 const uint32_t* middle, size_t half) {
  const uint32_t bottom = low[0];
  const uint32_t top = high[half];
  const uint32_t inner = low[half] ^ high[0];
  quarters[0] = bottom;
  quarters[step] = inner ^ bottom ^ middle[0];
  quarters[2 * step] = inner ^ top ^ middle[half];
  quarters[3 * step] = top;
}

// The five sums of quarters that two levels multiply.
INLINE void add_quarters(uint32_t* sums, const uint32_t* in, size_t quarter) {
#pragma GCC unroll UNROLLED
  for (size_t i = 0; i < quarter; ++i) {
    const uint32_t parts[4] = {in[i], in[quarter + i], in[2 * quarter + i], in[3 * quarter + i]};
    const uint32_t low = parts[0] ^ parts[2];
    const uint32_t high = parts[1] ^ parts[3];
    sums[i] = parts[0] ^ parts[1];
    sums[2 * quarter + i] = parts[2] ^ parts[3];
    sums[4 * quarter + i] = low;
    sums[6 * quarter + i] = high;
    sums[8 * quarter + i] = low ^ high;
  }
}

// Two levels, with one pass over the operands and one over the nine products. `scratch` has room
// for 3 `words`, and each product of sums takes the place of the sums before it.
INLINE void halve_twice(uint32_t* product, const uint32_t* a, const uint32_t* b, size_t words,
                        uint32_t* scratch, multiplier* below) {
  const size_t quarter = words / 4;
  const size_t row = 2 * quarter;
#pragma GCC unroll UNROLLED
  for (size_t i = 0; i < words; i += quarter) below(product + 2 * i, a + i, b + i);
  add_quarters(scratch + row, a, quarter);
  add_quarters(scratch + row + quarter, b, quarter);
#pragma GCC unroll UNROLLED
  for (size_t i = 0; i < 5 * row; i += row) {
    below(scratch + i, scratch + i + row, scratch + i + row + quarter);
  }
#pragma GCC unroll UNROLLED
  for (size_t i = 0; i < quarter; ++i) {
    uint32_t* const out = product + i;
    const uint32_t* const sums = scratch + i;
    uint32_t low[4];
    uint32_t high[4];
    uint32_t middle[4];
    join(low, 1, out, out + row, sums, quarter);
    join(high, 1, out + 2 * row, out + 3 * row, sums + row, quarter);
    join(middle, 1, sums + 2 * row, sums + 3 * row, sums + 4 * row, quarter);
    join(out, row, low, high, middle, 2);
    join(out + quarter, row, low + 1, high + 1, middle + 1, 2);
  }
}

#pragma once

// Inversion in GF(2^m), for a file that has defined scalar_multiply and scalar_square.

#include "firmware/crypto/backends/software/mceliece/unrolled.h"
#include "firmware/crypto/mceliece/field.h"

static inline uint32_t scalar_multiply(uint32_t a, uint32_t b);
static inline uint32_t scalar_square(uint32_t a);

// From a^(2^i - 1) and a^(2^j - 1), makes a^(2^(i+j) - 1).
static inline __attribute__((always_inline)) uint32_t join_ones(uint32_t ones_i, uint32_t ones_j,
                                                                int j) {
  UNROLLED_UNLESS_SMALL for (int step = 0; step < j; ++step) ones_i = scalar_square(ones_i);
  return scalar_multiply(ones_i, ones_j);
}

// The power 2^m - 2, so 0 gives 0.
static inline uint32_t scalar_inverse(uint32_t a) {
  const uint32_t ones2 = join_ones(a, a, 1);
  const uint32_t ones3 = join_ones(ones2, a, 1);
  const uint32_t ones6 = join_ones(ones3, ones3, 3);
  if (MCELIECE_M == 13) return scalar_square(join_ones(ones6, ones6, 6));
  return scalar_square(join_ones(join_ones(ones6, ones3, 3), ones2, 2));
}

// Karatsuba's method as straight-line code.

#include "firmware/crypto/backends/bitmanip/hqc/karatsuba.h"

#include "firmware/crypto/backends/bitmanip/hqc/halving.h"

enum { LEAF = HQC_LEVEL == 5 ? 36 : 32 };

// One level. `scratch` has room for 2 `words`.
INLINE void halve(uint32_t* product, const uint32_t* a, const uint32_t* b, size_t words,
                  uint32_t* scratch, multiplier* below) {
  const size_t half = words / 2;
  below(product, a, b);
  below(product + words, a + half, b + half);
#pragma GCC unroll 36
  for (size_t i = 0; i < half; ++i) {
    const uint32_t b_sum = b[i] ^ b[half + i];
    scratch[i] = a[i] ^ a[half + i];
    scratch[half + i] = b_sum;
  }
  below(scratch + words, scratch, scratch + half);
#pragma GCC unroll 36
  for (size_t i = 0; i < half; ++i) {
    join(product + i, half, product + i, product + words + i, scratch + words + i, half);
  }
}

INLINE void multiply_quarters(uint32_t* product, const uint32_t* a, const uint32_t* b) {
  in_registers(product, a, b, LEAF / 4);
}

static __attribute__((noinline)) void multiply_leaf(uint32_t* product, const uint32_t* a,
                                                    const uint32_t* b) {
  uint32_t scratch[3 * LEAF];
  halve_twice(product, a, b, LEAF, scratch, multiply_quarters);
}

void hqc_karatsuba_product(uint32_t* product, const uint32_t* a, const uint32_t* b) {
  uint32_t scratch[3 * KARATSUBA_WORDS];
  if (KARATSUBA_WORDS == 4 * LEAF) {
    halve_twice(product, a, b, KARATSUBA_WORDS, scratch, multiply_leaf);
  } else {
    halve(product, a, b, KARATSUBA_WORDS, scratch, multiply_leaf);
  }
}

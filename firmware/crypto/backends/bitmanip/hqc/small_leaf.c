// The leaf product of the small form. That of `zbc` would overflow an instruction cache.

#include <string.h>

#include "firmware/crypto/backends/bitmanip/hqc/halving.h"
#include "firmware/crypto/backends/karatsuba/hqc/leaf.h"
#include "firmware/crypto/hqc/hooks.h"

enum { QUARTER = (LEAF_WORDS + 3) / 4, PADDED = 4 * QUARTER };

static __attribute__((noinline)) void multiply_quarters(uint32_t* product, const uint32_t* a,
                                                        const uint32_t* b) {
  in_registers(product, a, b, QUARTER);
}

void hqc_leaf_product(uint32_t* product, const uint32_t* a, const uint32_t* b) {
  uint32_t scratch[3 * PADDED];
  if (PADDED == LEAF_WORDS) {
    halve_twice(product, a, b, PADDED, scratch, multiply_quarters);
    return;
  }
  uint32_t operands[2][PADDED];
  uint32_t whole[2 * PADDED];
  for (size_t i = LEAF_WORDS; i < PADDED; ++i) operands[0][i] = operands[1][i] = 0;
  memcpy(operands[0], a, LEAF_WORDS * sizeof *a);
  memcpy(operands[1], b, LEAF_WORDS * sizeof *b);
  halve_twice(whole, operands[0], operands[1], PADDED, scratch, multiply_quarters);
  memcpy(product, whole, 2 * LEAF_WORDS * sizeof *product);
}

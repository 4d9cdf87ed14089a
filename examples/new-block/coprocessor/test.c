// Checks my_block against the core's own arithmetic.

#include <pqvp/hints.h>
#include <stdio.h>

#include "my_block.h"

enum { MODULUS = 3329, ROUNDS = 1000 };

int main(void) {
  int failures = 0;
  PQVP_REGION_BEGIN("products");
  for (uint32_t i = 0; i < ROUNDS; ++i) {
    const uint32_t a = i * 40503 % 65536;
    const uint32_t b = 65535 - i * 61;
    failures += my_block_multiply(a, b) != a * b % MODULUS;
  }
  PQVP_REGION_END();
  printf("my_block: %d of %d products are wrong\n", failures, ROUNDS);
  return failures != 0;
}

#include "firmware/crypto/random.h"

#include <pqvp/hints.h>

void test_seed_of_count(uint8_t seed[TEST_SEED_BYTES], uint32_t count) {
  for (size_t i = 0; i < TEST_SEED_BYTES; ++i) seed[i] = (uint8_t)i;
  test_generator_seed(seed);
  do {
    test_generator_read(seed, TEST_SEED_BYTES);
  } while (count-- > 0);
}

void randombytes(uint8_t* out, size_t bytes) {
  PQVP_REGION_BEGIN("randombytes");
  test_generator_read(out, bytes);
  PQVP_SECRET(out, bytes);
  PQVP_REGION_END();
}

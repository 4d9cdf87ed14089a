#pragma once

// Where the schemes get randomness, and the deterministic generator of the known-answer tests.

#include <pqvp/hints.h>
#include <pqvp/kem.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

enum { TEST_SEED_BYTES = 48 };

// Each scheme defines these two, because their tests use different generators.
void test_generator_seed(const uint8_t seed[TEST_SEED_BYTES]);
void test_generator_read(uint8_t* out, size_t bytes);

// The seed of a known-answer record. Leaves the generator in need of seeding.
void test_seed_of_count(uint8_t seed[TEST_SEED_BYTES], uint32_t count);

// Reads the test generator in a region of its own, and marks the result as secret.
void randombytes(uint8_t* out, size_t bytes);

// What the schemes call. Behind the NIST API it asks the application, which may fail. In the
// baseline images it cannot, so the checks cost them nothing.
#ifdef KEM_NIST_API
enum { RANDOMNESS_CAN_FAIL = 1 };

static inline bool draw_random(uint8_t* out, size_t bytes) {
  PQVP_REGION_BEGIN("randombytes");
  const bool drawn = pqvp_randombytes(out, bytes) == 0;
  PQVP_SECRET(out, bytes);
  PQVP_REGION_END();
  return drawn;
}
#else
enum { RANDOMNESS_CAN_FAIL = 0 };

static inline __attribute__((always_inline)) bool draw_random(uint8_t* out, size_t bytes) {
  randombytes(out, bytes);
  return true;
}
#endif

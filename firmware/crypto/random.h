#pragma once

// The deterministic generator of the known-answer tests. The platform has no other randomness.

#include <stddef.h>
#include <stdint.h>

enum { TEST_SEED_BYTES = 48 };

// Each scheme defines these two, because their tests use different generators.
void test_generator_seed(const uint8_t seed[TEST_SEED_BYTES]);
void test_generator_read(uint8_t* out, size_t bytes);

// The seed of a known-answer record. Leaves the generator in need of seeding.
void test_seed_of_count(uint8_t seed[TEST_SEED_BYTES], uint32_t count);

// What schemes call: reads the generator in a region of its own and marks the result as secret.
void randombytes(uint8_t* out, size_t bytes);

// NIST's usual generator, which the known answers of Classic McEliece and FrodoKEM use.

#include "firmware/crypto/random.h"
#include "firmware/crypto/symmetric/ctr_drbg.h"

static struct ctr_drbg generator;

void test_generator_seed(const uint8_t seed[TEST_SEED_BYTES]) { ctr_drbg_seed(&generator, seed); }

void test_generator_read(uint8_t* out, size_t bytes) { ctr_drbg_read(&generator, out, bytes); }

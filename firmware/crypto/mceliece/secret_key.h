#pragma once

// The secret key, and the expanded seed from which it is made.

#include <stddef.h>
#include <stdint.h>

#include "firmware/crypto/mceliece/field.h"
#include "firmware/crypto/symmetric/sha3.h"

enum { SEED_BYTES = 32 };

// The first byte of each hash input.
enum {
  PREFIX_REJECTED = 0x00,
  PREFIX_ACCEPTED = 0x01,
  PREFIX_CONFIRMATION = 0x02,
  PREFIX_EXPANSION = 0x40
};

struct secret_key {
  uint8_t seed[SEED_BYTES];
  uint8_t pivots[8];
  uint8_t goppa_polynomial[2 * MCELIECE_T];  // Without its leading 1.
  uint8_t control_bits[MCELIECE_CONTROL_BYTES];
  uint8_t rejection_secret[MCELIECE_VECTOR_BYTES];
};

struct expanded_seed {
  uint8_t rejection_secret[MCELIECE_VECTOR_BYTES];
  uint8_t sort_keys[4 * MCELIECE_Q];
  uint8_t beta[2 * MCELIECE_T];
  uint8_t next_seed[SEED_BYTES];
};

// Writes the first `bytes` of a struct expanded_seed.
static inline void expand_seed(uint8_t* out, size_t bytes, const uint8_t seed[SEED_BYTES]) {
  struct sponge shake;
  shake256_start(&shake);
  sponge_absorb_byte(&shake, PREFIX_EXPANSION);
  sponge_absorb(&shake, seed, SEED_BYTES);
  sponge_finish(&shake);
  sponge_squeeze(&shake, out, bytes);
}

static inline void load_elements(gf elements[MCELIECE_T], const uint8_t bytes[2 * MCELIECE_T]) {
  for (size_t i = 0; i < MCELIECE_T; ++i) elements[i] = gf_load(bytes + 2 * i);
}

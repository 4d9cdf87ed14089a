#pragma once

// The encryption scheme under both variants of the KEM. Its randomness comes from a seed.

#include "firmware/crypto/frodo/encoding.h"
#include "firmware/crypto/frodo/generate.h"

// The standard encodings.

struct frodo_public_key {
  uint8_t seed_a[FRODO_SEED_A_BYTES];
  uint8_t b[FRODO_PACKED_BYTES(FRODO_LONG_ENTRIES)];
};

struct frodo_secret_matrix {
  uint8_t s_transposed[sizeof(struct frodo_wide)];
};

struct frodo_ciphertext {
  uint8_t b[FRODO_PACKED_BYTES(FRODO_LONG_ENTRIES)];
  uint8_t c[FRODO_PACKED_BYTES(FRODO_SQUARE_ENTRIES)];
};

// B = A S + E. Completes a public key whose seed is set.
void frodo_pke_keypair(struct frodo_public_key* key, struct frodo_secret_matrix* secret,
                       const uint8_t* noise_seed, size_t seed_bytes);

// B' = S' A + E', and C = S' B + E'' + encode(message).
void frodo_pke_encrypt(struct frodo_ciphertext* ciphertext,
                       const uint8_t message[FRODO_SECRET_BYTES],
                       const struct frodo_public_key* key, const uint8_t* noise_seed,
                       size_t seed_bytes);

// message = decode(C - B' S).
void frodo_pke_decrypt(uint8_t message[FRODO_SECRET_BYTES],
                       const struct frodo_ciphertext* ciphertext,
                       const struct frodo_secret_matrix* secret);

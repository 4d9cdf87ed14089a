#pragma once

// AES-256 of FIPS 197, for the test generator only: its table look-ups are not constant-time.

#include "firmware/crypto/symmetric/aes.h"

enum { AES256_ROUNDS = 14 };

struct aes256 {
  uint8_t round_keys[(AES256_ROUNDS + 1) * AES_BLOCK_BYTES];
};

void aes256_set_key(struct aes256* aes, const uint8_t key[AES256_KEY_BYTES]);
void aes256_encrypt(const struct aes256* aes, uint8_t block[AES_BLOCK_BYTES]);

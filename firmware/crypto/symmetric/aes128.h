#pragma once

// AES-128 of FIPS 197 for bulk use, with the usual four tables of 1 KiB. Its addresses depend on
// the key and the block, so both must be public.

#include "firmware/crypto/symmetric/aes.h"

enum { AES128_ROUNDS = 10, AES_COLUMNS = 4 };

// A column of the state is a little-endian word.
struct aes128 {
  uint32_t round_keys[AES128_ROUNDS + 1][AES_COLUMNS];
  uint32_t tables[4][256];  // What a byte in each row adds to its column, substituted and mixed.
};

void aes128_set_key(struct aes128* aes, const uint8_t key[AES128_KEY_BYTES]);
void aes128_encrypt(const struct aes128* aes, uint32_t block[AES_COLUMNS]);

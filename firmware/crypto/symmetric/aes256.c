#include "firmware/crypto/symmetric/aes256.h"

#include <string.h>

void aes256_set_key(struct aes256* aes, const uint8_t key[AES256_KEY_BYTES]) {
  aes_expand_key(aes->round_keys, sizeof aes->round_keys, key, AES256_KEY_BYTES);
}

static void add_round_key(uint8_t* block, const struct aes256* aes, size_t round) {
  const uint8_t* key = aes->round_keys + round * AES_BLOCK_BYTES;
  for (size_t i = 0; i < AES_BLOCK_BYTES; ++i) block[i] ^= key[i];
}

static void substitute_and_shift_rows(uint8_t* block) {
  uint8_t old[AES_BLOCK_BYTES];
  memcpy(old, block, sizeof old);
  for (size_t i = 0; i < AES_BLOCK_BYTES; ++i) {
    block[i] = aes_sbox[old[(i + 4 * (i % 4)) % AES_BLOCK_BYTES]];
  }
}

static void mix_column(uint8_t* column) {
  const uint8_t old[4] = {column[0], column[1], column[2], column[3]};
  const uint8_t sum = old[0] ^ old[1] ^ old[2] ^ old[3];
  for (size_t i = 0; i < 4; ++i) column[i] ^= sum ^ aes_times_x(old[i] ^ old[(i + 1) % 4]);
}

void aes256_encrypt(const struct aes256* aes, uint8_t block[AES_BLOCK_BYTES]) {
  add_round_key(block, aes, 0);
  for (size_t round = 1; round < AES256_ROUNDS; ++round) {
    substitute_and_shift_rows(block);
    for (size_t i = 0; i < AES_BLOCK_BYTES; i += 4) mix_column(block + i);
    add_round_key(block, aes, round);
  }
  substitute_and_shift_rows(block);
  add_round_key(block, aes, AES256_ROUNDS);
}

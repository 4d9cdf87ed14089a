#pragma once

// What AES-128 and AES-256 of FIPS 197 share. Look-ups in the S-box are not constant-time.

#include <stddef.h>
#include <stdint.h>
#include <string.h>

enum { AES_BLOCK_BYTES = 16, AES128_KEY_BYTES = 16, AES256_KEY_BYTES = 32 };

extern const uint8_t aes_sbox[256];

static inline uint8_t aes_times_x(uint8_t element) {
  return (uint8_t)(element << 1 ^ (element >> 7) * 0x1b);
}

// Fills `bytes` of round keys from a key of 16 or 32 bytes.
static inline void aes_expand_key(uint8_t* round_keys, size_t bytes, const uint8_t* key,
                                  size_t key_bytes) {
  memcpy(round_keys, key, key_bytes);
  uint8_t round_constant = 1;
  for (size_t offset = key_bytes; offset < bytes; offset += 4) {
    uint8_t* word = round_keys + offset;
    const uint8_t* previous = word - 4;
    const uint8_t* one_key_back = word - key_bytes;
    const size_t rotation = offset % key_bytes == 0;
    for (size_t i = 0; i < 4; ++i) {
      const uint8_t byte = previous[(i + rotation) % 4];
      word[i] = one_key_back[i] ^ (offset % AES_BLOCK_BYTES == 0 ? aes_sbox[byte] : byte);
    }
    if (rotation != 0) {
      word[0] ^= round_constant;
      round_constant = aes_times_x(round_constant);
    }
  }
}

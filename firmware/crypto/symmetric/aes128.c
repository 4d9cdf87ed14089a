#include "firmware/crypto/symmetric/aes128.h"

void aes128_set_key(struct aes128* aes, const uint8_t key[AES128_KEY_BYTES]) {
  aes_expand_key((uint8_t*)aes->round_keys, sizeof aes->round_keys, key, AES128_KEY_BYTES);
  for (size_t byte = 0; byte < 256; ++byte) {
    const uint32_t once = aes_sbox[byte];
    const uint32_t twice = aes_times_x(aes_sbox[byte]);
    uint32_t column = twice | once << 8 | once << 16 | (twice ^ once) << 24;
    for (size_t row = 0; row < 4; ++row) {
      aes->tables[row][byte] = column;
      column = column << 8 | column >> 24;
    }
  }
}

// ShiftRows: a column takes row 0 from `a`, row 1 from `b`, and so on.

#define MIXED_COLUMN(tables, a, b, c, d)                                                    \
  ((tables)[0][(a) & 0xff] ^ (tables)[1][(b) >> 8 & 0xff] ^ (tables)[2][(c) >> 16 & 0xff] ^ \
   (tables)[3][(d) >> 24])

static inline uint32_t last_column(uint32_t a, uint32_t b, uint32_t c, uint32_t d) {
  return aes_sbox[a & 0xff] | (uint32_t)aes_sbox[b >> 8 & 0xff] << 8 |
         (uint32_t)aes_sbox[c >> 16 & 0xff] << 16 | (uint32_t)aes_sbox[d >> 24] << 24;
}

void aes128_encrypt(const struct aes128* aes, uint32_t block[AES_COLUMNS]) {
  const uint32_t* key = aes->round_keys[0];
  uint32_t a = block[0] ^ key[0];
  uint32_t b = block[1] ^ key[1];
  uint32_t c = block[2] ^ key[2];
  uint32_t d = block[3] ^ key[3];
  for (size_t round = 1; round < AES128_ROUNDS; ++round) {
    key = aes->round_keys[round];
    const uint32_t next_a = key[0] ^ MIXED_COLUMN(aes->tables, a, b, c, d);
    const uint32_t next_b = key[1] ^ MIXED_COLUMN(aes->tables, b, c, d, a);
    const uint32_t next_c = key[2] ^ MIXED_COLUMN(aes->tables, c, d, a, b);
    d = key[3] ^ MIXED_COLUMN(aes->tables, d, a, b, c);
    a = next_a;
    b = next_b;
    c = next_c;
  }
  key = aes->round_keys[AES128_ROUNDS];
  block[0] = key[0] ^ last_column(a, b, c, d);
  block[1] = key[1] ^ last_column(b, c, d, a);
  block[2] = key[2] ^ last_column(c, d, a, b);
  block[3] = key[3] ^ last_column(d, a, b, c);
}

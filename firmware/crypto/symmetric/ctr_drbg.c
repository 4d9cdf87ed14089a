#include "firmware/crypto/symmetric/ctr_drbg.h"

#include <string.h>

static const uint8_t zeros[CTR_DRBG_SEED_BYTES];

static void increment(uint8_t counter[AES_BLOCK_BYTES]) {
  for (size_t i = AES_BLOCK_BYTES; i-- > 0;) {
    if (++counter[i] != 0) break;
  }
}

static void read_stream(struct ctr_drbg* drbg, uint8_t* out, size_t bytes) {
  for (size_t done = 0; done < bytes; done += AES_BLOCK_BYTES) {
    uint8_t block[AES_BLOCK_BYTES];
    increment(drbg->counter);
    memcpy(block, drbg->counter, sizeof block);
    aes256_encrypt(&drbg->cipher, block);
    memcpy(out + done, block, bytes - done < sizeof block ? bytes - done : sizeof block);
  }
}

static void set_state(struct ctr_drbg* drbg, const uint8_t state[CTR_DRBG_SEED_BYTES]) {
  aes256_set_key(&drbg->cipher, state);
  memcpy(drbg->counter, state + AES256_KEY_BYTES, AES_BLOCK_BYTES);
}

static void update(struct ctr_drbg* drbg, const uint8_t data[CTR_DRBG_SEED_BYTES]) {
  uint8_t state[CTR_DRBG_SEED_BYTES];
  read_stream(drbg, state, sizeof state);
  for (size_t i = 0; i < sizeof state; ++i) state[i] ^= data[i];
  set_state(drbg, state);
}

void ctr_drbg_seed(struct ctr_drbg* drbg, const uint8_t seed[CTR_DRBG_SEED_BYTES]) {
  set_state(drbg, zeros);
  update(drbg, seed);
}

void ctr_drbg_read(struct ctr_drbg* drbg, uint8_t* out, size_t bytes) {
  read_stream(drbg, out, bytes);
  update(drbg, zeros);
}

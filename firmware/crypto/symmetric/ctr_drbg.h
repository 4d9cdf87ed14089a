#pragma once

// CTR_DRBG of NIST SP 800-90A on AES-256, as NIST's known-answer tests use it: no derivation
// function, no personalisation and no reseeding.

#include <stddef.h>
#include <stdint.h>

#include "firmware/crypto/symmetric/aes256.h"

enum { CTR_DRBG_SEED_BYTES = AES256_KEY_BYTES + AES_BLOCK_BYTES };

struct ctr_drbg {
  struct aes256 cipher;
  uint8_t counter[AES_BLOCK_BYTES];  // Big-endian.
};

void ctr_drbg_seed(struct ctr_drbg* drbg, const uint8_t seed[CTR_DRBG_SEED_BYTES]);

// Every call ends with a new key, so two short reads differ from one long one.
void ctr_drbg_read(struct ctr_drbg* drbg, uint8_t* out, size_t bytes);

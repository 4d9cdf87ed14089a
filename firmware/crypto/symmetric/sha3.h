#pragma once

// SHAKE, SHA3-256 and SHA3-512 of FIPS 202. Start a sponge, absorb any number of times, finish,
// then squeeze any number of times. A SHA-3 digest is the first 32 or 64 bytes squeezed.

#include <stddef.h>
#include <stdint.h>

#include "firmware/crypto/symmetric/keccak.h"

struct sponge {
  uint64_t lanes[KECCAK_LANES];
  size_t rate;      // In bytes.
  size_t position;  // Within the rate.
  uint8_t suffix;   // The function's domain bits and the first bit of the padding.
};

void shake128_start(struct sponge* sponge);
void shake256_start(struct sponge* sponge);
void sha3_256_start(struct sponge* sponge);
void sha3_512_start(struct sponge* sponge);

void sponge_absorb(struct sponge* sponge, const uint8_t* in, size_t bytes);
void sponge_absorb_byte(struct sponge* sponge, uint8_t byte);
void sponge_finish(struct sponge* sponge);
void sponge_squeeze(struct sponge* sponge, uint8_t* out, size_t bytes);

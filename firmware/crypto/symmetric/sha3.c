#include "firmware/crypto/symmetric/sha3.h"

enum { SHA3_SUFFIX = 0x06, SHAKE_SUFFIX = 0x1f, LAST_PADDING_BIT = 0x80 };

static void start(struct sponge* sponge, size_t capacity_bits, uint8_t suffix) {
  *sponge = (struct sponge){.rate = sizeof sponge->lanes - capacity_bits / 8, .suffix = suffix};
}

void shake128_start(struct sponge* sponge) { start(sponge, 256, SHAKE_SUFFIX); }

void shake256_start(struct sponge* sponge) { start(sponge, 512, SHAKE_SUFFIX); }

void sha3_256_start(struct sponge* sponge) { start(sponge, 512, SHA3_SUFFIX); }

void sha3_512_start(struct sponge* sponge) { start(sponge, 1024, SHA3_SUFFIX); }

// Moves on to a new block if this one is used up, and returns where the next byte goes.
static uint8_t* next_byte(struct sponge* sponge) {
  if (sponge->position == sponge->rate) {
    keccak_permute(sponge->lanes);
    sponge->position = 0;
  }
  return (uint8_t*)sponge->lanes + sponge->position;
}

// Takes as many of `wanted` bytes as the block has left.
static size_t advance(struct sponge* sponge, size_t wanted) {
  const size_t left = sponge->rate - sponge->position;
  const size_t taken = wanted < left ? wanted : left;
  sponge->position += taken;
  return taken;
}

void sponge_absorb(struct sponge* sponge, const uint8_t* in, size_t bytes) {
  while (bytes > 0) {
    uint8_t* state = next_byte(sponge);
    const size_t taken = advance(sponge, bytes);
    for (size_t i = 0; i < taken; ++i) state[i] ^= in[i];
    in += taken;
    bytes -= taken;
  }
}

void sponge_absorb_byte(struct sponge* sponge, uint8_t byte) { sponge_absorb(sponge, &byte, 1); }

void sponge_finish(struct sponge* sponge) {
  *next_byte(sponge) ^= sponge->suffix;
  ((uint8_t*)sponge->lanes)[sponge->rate - 1] ^= LAST_PADDING_BIT;
  sponge->position = sponge->rate;
}

void sponge_squeeze(struct sponge* sponge, uint8_t* out, size_t bytes) {
  while (bytes > 0) {
    const uint8_t* state = next_byte(sponge);
    const size_t taken = advance(sponge, bytes);
    for (size_t i = 0; i < taken; ++i) out[i] = state[i];
    out += taken;
    bytes -= taken;
  }
}

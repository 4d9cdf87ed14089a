// A sponge that moves words, and hands runs of whole blocks to a hook. Between calls all of its
// state is in the structure, so any number may be open, copied or dropped.

#include "firmware/crypto/symmetric/sha3.h"
#include "firmware/crypto/backends/software/common/byte_strings.h"
#include "firmware/crypto/symmetric/hooks.h"

static void open_sponge(struct sponge* sponge, size_t rate, uint8_t suffix) {
#pragma GCC unroll 50
  for (size_t i = 0; i < KECCAK_WORDS; ++i) store_word((uint8_t*)sponge->lanes + 4 * i, 0);
  sponge->rate = rate;
  sponge->position = 0;
  sponge->suffix = suffix;
}

void shake128_start(struct sponge* sponge) { open_sponge(sponge, 168, 0x1f); }

void shake256_start(struct sponge* sponge) { open_sponge(sponge, 136, 0x1f); }

void sha3_256_start(struct sponge* sponge) { open_sponge(sponge, 136, 0x06); }

void sha3_512_start(struct sponge* sponge) { open_sponge(sponge, 72, 0x06); }

static uint8_t* cursor(struct sponge* sponge) { return (uint8_t*)sponge->lanes + sponge->position; }

// A block is permuted as soon as it is full, so there is always room for another byte.
void sponge_absorb(struct sponge* sponge, const uint8_t* in, size_t bytes) {
  const size_t rate = sponge->rate;
  const size_t room = rate - sponge->position;
  if (bytes >= room) {
    xor_string(cursor(sponge), in, room);
    const size_t blocks = (bytes - room) / rate;
    keccak_absorb_blocks(sponge->lanes, rate, in + room, blocks);
    in += room + blocks * rate;
    bytes -= room + blocks * rate;
    sponge->position = 0;
  }
  xor_string(cursor(sponge), in, bytes);
  sponge->position += bytes;
}

void sponge_absorb_byte(struct sponge* sponge, uint8_t byte) { sponge_absorb(sponge, &byte, 1); }

void sponge_finish(struct sponge* sponge) {
  *cursor(sponge) ^= sponge->suffix;
  sponge->position = sponge->rate;
  cursor(sponge)[-1] ^= 0x80;
}

// Takes bytes that the block at hand still has.
static void take(struct sponge* sponge, uint8_t* out, size_t bytes) {
  const uint8_t* from = cursor(sponge);
  sponge->position += bytes;
  copy_string(out, from, bytes);
}

// Not inlined, so that a short squeeze saves no registers.
static __attribute__((noinline)) void take_across_blocks(struct sponge* sponge, uint8_t* out,
                                                         size_t bytes) {
  const size_t rate = sponge->rate;
  const size_t left = rate - sponge->position;
  take(sponge, out, left);
  out += left;
  bytes -= left;
  if (bytes >= rate) {
    const size_t blocks = bytes / rate;
    keccak_squeeze_blocks(sponge->lanes, rate, out, blocks);
    out += blocks * rate;
    bytes -= blocks * rate;
  }
  if (bytes > 0) {
    keccak_permute(sponge->lanes);
    sponge->position = 0;
    take(sponge, out, bytes);
  }
}

void sponge_squeeze(struct sponge* sponge, uint8_t* out, size_t bytes) {
  if (bytes <= sponge->rate - sponge->position) {
    take(sponge, out, bytes);
  } else {
    take_across_blocks(sponge, out, bytes);
  }
}

#include "sponge.h"

#include <pqvp/tyrca.h>

// The caller's buffers need not be aligned, so words are moved byte by byte.
static inline uint32_t load(const uint8_t* in, size_t bytes) {
  uint32_t word = 0;
#pragma GCC unroll 4
  for (size_t i = 0; i < bytes; i++) word |= (uint32_t)in[i] << 8 * i;
  return word;
}

static inline void store(uint8_t* out, size_t bytes, uint32_t word) {
#pragma GCC unroll 4
  for (size_t i = 0; i < bytes; i++) out[i] = (uint8_t)(word >> 8 * i);
}

static inline void xor_word(uint32_t index, uint32_t word) {
  tyrca_keccak_write(index, tyrca_keccak_read(index) ^ word);
}

void sponge_absorb(size_t rate, uint8_t suffix, const uint8_t* in, size_t bytes) {
  tyrca_wipe();
  uint32_t index = 0;
  for (; bytes >= 4; in += 4, bytes -= 4) {
    xor_word(index++, load(in, 4));
    if (index == rate / 4) {
      tyrca_keccak_permute();
      index = 0;
    }
  }
  xor_word(index, load(in, bytes) | (uint32_t)suffix << 8 * bytes);
  xor_word(rate / 4 - 1, 0x80000000);
}

void sponge_squeeze(size_t rate, uint8_t* out, size_t bytes) {
  while (bytes > 0) {
    tyrca_keccak_permute();
    const size_t block = bytes < rate ? bytes : rate;
    uint32_t index = 0;
    for (; index < block / 4; out += 4) store(out, 4, tyrca_keccak_read(index++));
    store(out, block % 4, tyrca_keccak_read(index));
    bytes -= block;
  }
}

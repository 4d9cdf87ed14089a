#include "firmware/crypto/mceliece/support.h"

#include "firmware/crypto/constant_time.h"
#include "firmware/crypto/mceliece/hooks.h"

bool mceliece_permutation_from_keys(uint16_t pi[MCELIECE_Q], const uint8_t keys[4 * MCELIECE_Q]) {
  uint64_t pairs[MCELIECE_Q];
  for (size_t i = 0; i < MCELIECE_Q; ++i) pairs[i] = (uint64_t)load32(keys + 4 * i) << 16 | i;
  sort63(pairs, MCELIECE_Q);

  uint32_t repeated = 0;
  for (size_t i = 1; i < MCELIECE_Q; ++i) {
    repeated |= mask_if_equal((uint32_t)(pairs[i - 1] >> 16), (uint32_t)(pairs[i] >> 16));
  }
  for (size_t i = 0; i < MCELIECE_Q; ++i) pi[i] = (uint16_t)pairs[i];
  // Public: equal keys discard the attempt, and the next has an unrelated seed.
  return !declassify(repeated);
}

void mceliece_permutation_from_control_bits(uint16_t pi[MCELIECE_Q],
                                            const uint8_t bits[MCELIECE_CONTROL_BYTES]) {
  for (size_t i = 0; i < MCELIECE_Q; ++i) pi[i] = (uint16_t)i;

  size_t next_bit = 0;
  for (size_t layer = 0; layer < MCELIECE_NETWORK_LAYERS; ++layer) {
    const size_t level = layer < MCELIECE_M ? layer : MCELIECE_NETWORK_LAYERS - 1 - layer;
    const size_t distance = (size_t)1 << level;
    for (size_t group = 0; group < MCELIECE_Q; group += 2 * distance) {
      for (size_t x = group; x < group + distance; ++x) {
        const uint16_t exchange = (uint16_t)mask_if_odd(get_bit(bits, next_bit++));
        const uint16_t change = (pi[x] ^ pi[x + distance]) & exchange;
        pi[x] ^= change;
        pi[x + distance] ^= change;
      }
    }
  }
}

static gf reverse_bits(uint32_t value) {
  value = (value & 0x00ff) << 8 | (value >> 8 & 0x00ff);
  value = (value & 0x0f0f) << 4 | (value >> 4 & 0x0f0f);
  value = (value & 0x3333) << 2 | (value >> 2 & 0x3333);
  value = (value & 0x5555) << 1 | (value >> 1 & 0x5555);
  return (gf)(value >> (16 - MCELIECE_M));
}

void mceliece_support(gf support[MCELIECE_N], const uint16_t pi[MCELIECE_Q]) {
  for (size_t i = 0; i < MCELIECE_N; ++i) support[i] = reverse_bits(pi[i]);
}

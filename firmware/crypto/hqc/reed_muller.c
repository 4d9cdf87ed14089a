#include "firmware/crypto/hqc/reed_muller.h"

#include <string.h>

#include "firmware/crypto/bytes.h"
#include "firmware/crypto/constant_time.h"

enum { WORD_BITS = 128, WORD_BYTES = WORD_BITS / 8, COMPLEMENT = 0x80 };

// Bit t of the word is the byte's top bit plus the parity of (byte AND t).
void hqc_reed_muller_encode(uint8_t block[HQC_RM_BLOCK_BYTES], uint8_t byte) {
  const uint32_t first = mask_if_odd(byte >> 7) ^ (mask_if_odd(byte) & 0xaa) ^
                         (mask_if_odd(byte >> 1) & 0xcc) ^ (mask_if_odd(byte >> 2) & 0xf0);
  for (uint32_t i = 0; i < WORD_BYTES; ++i) {
    block[i] = (uint8_t)(first ^ mask_if_odd(parity8(byte & 8 * i)));
  }
  for (size_t copy = 1; copy < HQC_RM_COPIES; ++copy) {
    memcpy(block + copy * WORD_BYTES, block, WORD_BYTES);
  }
}

// Each copy votes +1 for a zero and -1 for a one.
static void count_votes(int32_t votes[WORD_BITS], const uint8_t block[HQC_RM_BLOCK_BYTES]) {
  for (size_t t = 0; t < WORD_BITS; ++t) votes[t] = HQC_RM_COPIES;
  for (size_t copy = 0; copy < HQC_RM_COPIES; ++copy) {
    for (size_t t = 0; t < WORD_BITS; ++t) {
      votes[t] -= 2 * (int32_t)get_bit(block + copy * WORD_BYTES, t);
    }
  }
}

static void hadamard_transform(int32_t values[WORD_BITS]) {
  for (size_t distance = 1; distance < WORD_BITS; distance *= 2) {
    for (size_t group = 0; group < WORD_BITS; group += 2 * distance) {
      for (size_t t = group; t < group + distance; ++t) {
        const int32_t a = values[t];
        const int32_t b = values[t + distance];
        values[t] = a + b;
        values[t + distance] = a - b;
      }
    }
  }
}

// The first entry of the greatest magnitude gives seven bits, and its sign the eighth.
static uint8_t find_peak(const int32_t spectrum[WORD_BITS]) {
  uint32_t peak = 0;
  uint32_t byte = COMPLEMENT;
  for (uint32_t a = 0; a < WORD_BITS; ++a) {
    const uint32_t value = (uint32_t)spectrum[a];
    const uint32_t negative = mask_if_negative(value);
    const uint32_t magnitude = choose(negative, 0 - value, value);
    const uint32_t higher = mask_if_less(peak, magnitude);
    peak = choose(higher, magnitude, peak);
    byte = choose(higher, a | (negative & COMPLEMENT), byte);
  }
  return (uint8_t)byte;
}

uint8_t hqc_reed_muller_decode(const uint8_t block[HQC_RM_BLOCK_BYTES]) {
  int32_t values[WORD_BITS];
  count_votes(values, block);
  hadamard_transform(values);
  return find_peak(values);
}

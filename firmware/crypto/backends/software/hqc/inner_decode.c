// The Walsh-Hadamard transform of the counts of ones, four counts to a word. Lane l of packed word
// 8 w + j stands for bit 32 w + 8 l + j. Five stages fit in bytes, and run between words; a lane
// may borrow from the next, which a bias undoes afterwards.

#include "firmware/crypto/backends/software/hqc/element.h"
#include "firmware/crypto/backends/software/hqc/order.h"
#include "firmware/crypto/hqc/hooks.h"

enum { CODEWORD_WORDS = 4, LANE_BITS = 8, BIAS = 128, EACH_BYTE = 0x01010101 };

static inline void transform(uint32_t* values, size_t count) {
#pragma GCC unroll 3
  for (size_t distance = 1; distance < count; distance *= 2) {
#pragma GCC unroll 8
    for (size_t i = 0; i < count; ++i) {
      if (i & distance) continue;
      const uint32_t other = values[i + distance];
      values[i + distance] = values[i] - other;
      values[i] += other;
    }
  }
}

// Counts the ones over the copies of a word, first in nibbles.
static inline void count_ones(uint32_t counts[LANE_BITS], const any_word* word) {
#pragma GCC unroll 4
  for (unsigned j = 0; j < 4; ++j) {
    uint32_t nibbles = 0;
#pragma GCC unroll 5
    for (size_t copy = 0; copy < HQC_RM_COPIES; ++copy) {
      nibbles += word[CODEWORD_WORDS * copy] >> j & 0x11111111;
    }
    counts[j] = nibbles & 0x0f0f0f0f;
    counts[j + 4] = nibbles >> 4 & 0x0f0f0f0f;
  }
}

// Finishes four entries of the spectrum, and returns the greatest of their scores. A score is the
// entry squared, then the index negated so that the first wins a tie, then the sign.
static inline uint32_t best_of_lanes(const uint8_t lanes[4]) {
  uint32_t entries[4] = {lanes[0] << 4, lanes[1] << 4, lanes[2] << 4, lanes[3] << 4};
  transform(entries, 4);
  entries[0] -= 4 * BIAS << 4;
  uint32_t scores[4];
#pragma GCC unroll 4
  for (uint32_t l = 0; l < 4; ++l) {
    scores[l] = entries[l] * entries[l] + 2 * LANE_BITS * (3 - l) + (entries[l] >> 31);
  }
  return greater_of(greater_of(scores[0], scores[1]), greater_of(scores[2], scores[3]));
}

static uint8_t decode_block(const any_word* block) {
  uint32_t packed[LANE_BITS][CODEWORD_WORDS];
  for (size_t w = 0; w < CODEWORD_WORDS; ++w) {
    uint32_t counts[LANE_BITS];
    count_ones(counts, block + w);
    // What is added to the first input reaches every output.
    if (w == 0) counts[0] += (uint32_t)BIAS * EACH_BYTE;
    transform(counts, LANE_BITS);
    counts[0] -= LANE_BITS / 2 * HQC_RM_COPIES * EACH_BYTE;  // Centres the counts on zero.
#pragma GCC unroll 8
    for (size_t j = 0; j < LANE_BITS; ++j) packed[j][w] = counts[j];
  }
  for (size_t j = 0; j < LANE_BITS; ++j) transform(packed[j], CODEWORD_WORDS);

  uint32_t best = 0;
  for (uint32_t j = 0; j < LANE_BITS; ++j) {
    uint32_t best_here = 0;
#pragma GCC unroll 4
    for (uint32_t w = 0; w < CODEWORD_WORDS; ++w) {
      const uint32_t score = best_of_lanes((const uint8_t*)&packed[j][w]) + 2 * 32 * (3 - w);
      best_here = w == 0 ? score : greater_of(best_here, score);
    }
    best = greater_of(best, best_here + 2 * (LANE_BITS - 1 - j));
  }
  // Counts of ones have the opposite sign to votes, so a negative peak is a plain codeword.
  return (uint8_t)~(best << 7 | (best >> 1 & 0x7f));
}

void hqc_decode_inner(uint8_t outer[HQC_RS_BYTES], const struct hqc_dense* received) {
  const any_word* words = (const any_word*)received->words;
  for (size_t i = 0; i < HQC_RS_BYTES; ++i) {
    outer[i] = decode_block(words + i * (HQC_RM_BLOCK_BYTES / 4));
  }
}

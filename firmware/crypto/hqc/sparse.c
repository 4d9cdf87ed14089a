// Every position is tried against every word, so that no address depends on a position.

#include "firmware/crypto/constant_time.h"
#include "firmware/crypto/hqc/hooks.h"

// On RV32, a 64-bit shift by a variable amount compiles to a branch.
static uint64_t bit_within_word(uint32_t position) {
  const uint32_t bit = 1U << position % 32;
  const uint32_t in_high_half = mask_if_odd(position / 32);
  return (uint64_t)(bit & in_high_half) << 32 | (bit & ~in_high_half);
}

void hqc_ring_from_sparse(struct hqc_dense* out, const struct hqc_sparse* sparse) {
  uint32_t word_indices[HQC_NOISE_WEIGHT];
  uint64_t bits[HQC_NOISE_WEIGHT];
  for (size_t j = 0; j < sparse->weight; ++j) {
    word_indices[j] = sparse->positions[j] / 64;
    bits[j] = bit_within_word(sparse->positions[j]);
  }
  for (size_t i = 0; i < HQC_RING_WORDS; ++i) {
    uint64_t word = 0;
    for (size_t j = 0; j < sparse->weight; ++j) {
      word |= bits[j] & mask64_if_equal(i, word_indices[j]);
    }
    out->words[i] = word;
  }
}

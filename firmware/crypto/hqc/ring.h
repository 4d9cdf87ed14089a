#pragma once

// Polynomials over GF(2), modulo X^n - 1.

#include <stddef.h>
#include <stdint.h>

#include "firmware/crypto/hqc/parameters.h"

// The coefficient of X^i is bit i % 64 of word i / 64. The bits from n up are zero.
struct hqc_dense {
  uint64_t words[HQC_RING_WORDS];
};

#define HQC_LAST_WORD_MASK (((uint64_t)1 << HQC_N % 64) - 1)

// The distinct positions of the ones.
struct hqc_sparse {
  size_t weight;
  uint32_t positions[HQC_NOISE_WEIGHT];
};

// Ignores the bits from n up.
void hqc_ring_load(struct hqc_dense* out, const uint8_t bytes[HQC_RING_BYTES]);

// The standard encoding. Its first HQC_CODEWORD_BYTES are the truncated element.
static inline const uint8_t* hqc_ring_bytes(const struct hqc_dense* element) {
  return (const uint8_t*)element->words;
}

void hqc_ring_add(struct hqc_dense* sum, const struct hqc_dense* term);

#pragma once

// Ring elements as 32-bit words, and what the secret vectors do to them.

#include "firmware/crypto/hqc/ring.h"
#include "firmware/crypto/words.h"

enum {
  ELEMENT_WORDS = (HQC_N + 31) / 32,
  SPARE_BITS = 32 * ELEMENT_WORDS - HQC_N,  // X^(32 ELEMENT_WORDS) is X to this power.
};

static inline any_word* words_of(struct hqc_dense* element) { return (any_word*)element->words; }

// Adds the spare bits of the last word to the first, since X^n is 1.
static inline void wrap_spare_bits(any_word words[ELEMENT_WORDS]) {
  words[0] ^= words[ELEMENT_WORDS - 1] >> (32 - SPARE_BITS);
  words[ELEMENT_WORDS - 1] &= UINT32_MAX >> SPARE_BITS;
}

// Kernel.
void hqc_add_sparse(struct hqc_dense* sum, const struct hqc_sparse* term);

// Kernel: multiplies `count` elements in place, and prepares the factor only once.
void hqc_multiply_by_sparse(struct hqc_dense* elements, size_t count,
                            const struct hqc_sparse* factor);

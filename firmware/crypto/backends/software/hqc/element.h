#pragma once

// Ring elements as 32-bit words, and what the secret vectors do to them.

#include "firmware/crypto/hqc/hooks.h"
#include "firmware/crypto/words.h"

enum {
  ELEMENT_WORDS = (HQC_N + 31) / 32,
  SPARE_BITS = 32 * ELEMENT_WORDS - HQC_N,  // X^(32 ELEMENT_WORDS) is X to this power.
};

static inline any_word* words_of(struct hqc_dense* element) { return (any_word*)element->words; }

// Hides where a pointer came from, so that the compiler uses it as a base for constant offsets.
static inline void* as_base(const void* pointer) {
  void* hidden;
  __asm__("" : "=r"(hidden) : "0"(pointer));
  return hidden;
}

// X^n is 1, so `excess` words' worth of the bits from n up are added to those from 0 up. The
// polynomial has ELEMENT_WORDS + `excess` words.
static inline void reduce_into(any_word out[ELEMENT_WORDS], const uint32_t* polynomial,
                               size_t excess) {
  const uint32_t* upper = polynomial + ELEMENT_WORDS - 1;
#pragma GCC unroll 4
  for (size_t i = 0; i < excess; ++i) {
    out[i] = polynomial[i] ^ upper[i] >> (32 - SPARE_BITS) ^ upper[i + 1] << SPARE_BITS;
  }
  memcpy(out + excess, polynomial + excess, (ELEMENT_WORDS - excess) * sizeof *out);
  out[ELEMENT_WORDS - 1] &= UINT32_MAX >> SPARE_BITS;
}

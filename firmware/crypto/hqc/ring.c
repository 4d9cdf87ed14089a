#include "firmware/crypto/hqc/ring.h"

#include <string.h>

void hqc_ring_load(struct hqc_dense* out, const uint8_t bytes[HQC_RING_BYTES]) {
  out->words[HQC_RING_WORDS - 1] = 0;
  memcpy(out->words, bytes, HQC_RING_BYTES);
  out->words[HQC_RING_WORDS - 1] &= HQC_LAST_WORD_MASK;
}

void hqc_ring_add(struct hqc_dense* sum, const struct hqc_dense* term) {
  for (size_t i = 0; i < HQC_RING_WORDS; ++i) sum->words[i] ^= term->words[i];
}

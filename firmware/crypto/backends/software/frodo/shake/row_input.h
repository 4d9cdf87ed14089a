#pragma once

// The Keccak state from which a row of A is squeezed: the row's index, the seed and the padding.

#include <string.h>

#include "firmware/crypto/frodo/hooks.h"
#include "firmware/crypto/symmetric/hooks.h"

enum { RATE_WORDS = 42, HEAD_WORDS = 5, ROW_WORDS = FRODO_N / 2 };

// The words that have the seed, with an index of 0.
struct row_head {
  uint32_t words[HEAD_WORDS];
};

static inline struct row_head row_head_of(const uint8_t seed[FRODO_SEED_A_BYTES]) {
  struct row_head head = {.words[HEAD_WORDS - 1] = 0x1f << 16};
  memcpy((uint8_t*)head.words + sizeof(uint16_t), seed, FRODO_SEED_A_BYTES);
  return head;
}

static inline uint32_t row_input_word(const struct row_head* head, uint32_t row, size_t word) {
  if (word < HEAD_WORDS) return head->words[word] | (word == 0 ? row : 0);
  return word == RATE_WORDS - 1 ? 0x80000000 : 0;
}

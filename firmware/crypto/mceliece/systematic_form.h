#pragma once

// Splitting a vector of n bits where (I | T) splits: its head meets I, and its tail meets T.

#include <stdint.h>

#include "firmware/crypto/bytes.h"
#include "firmware/crypto/mceliece/parameters.h"
#include "firmware/crypto/words.h"

// Both leave the padding bits of the last byte zero.

static inline void mceliece_copy_head(uint8_t head[MCELIECE_CIPHERTEXT_BYTES],
                                      const uint8_t vector[MCELIECE_VECTOR_BYTES]) {
  copy_by_words(head, vector, MCELIECE_CIPHERTEXT_BYTES);
  if (MCELIECE_T_START_BIT != 0) {
    head[MCELIECE_CIPHERTEXT_BYTES - 1] &= (1 << MCELIECE_T_START_BIT) - 1;
  }
}

static inline void mceliece_copy_tail(uint8_t tail[MCELIECE_KEY_ROW_BYTES],
                                      const uint8_t vector[MCELIECE_VECTOR_BYTES]) {
  const uint8_t* bytes = vector + MCELIECE_T_START_BYTE;
  if (MCELIECE_T_START_BIT == 0) {
    copy_by_words(tail, bytes, MCELIECE_KEY_ROW_BYTES);
    return;
  }
  const size_t last = MCELIECE_KEY_ROW_BYTES - 1;
  for (size_t i = 0; i < last; ++i) tail[i] = (uint8_t)(load16(bytes + i) >> MCELIECE_T_START_BIT);
  tail[last] = bytes[last] >> MCELIECE_T_START_BIT;
}

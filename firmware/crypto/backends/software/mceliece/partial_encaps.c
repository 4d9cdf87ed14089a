// Parity is linear, so each part of a row is added to the syndrome as it comes.

#include "firmware/crypto/backends/software/mceliece/partial_encaps.h"

#include <string.h>

#include "firmware/crypto/backends/software/common/unaligned.h"
#include "firmware/crypto/backends/software/mceliece/bitsliced.h"
#include "firmware/crypto/backends/software/mceliece/four_rows.h"
#include "firmware/crypto/mceliece/systematic_form.h"

enum {
  ROW_BYTES = MCELIECE_KEY_ROW_BYTES,
  ROW_WORDS = ROW_BYTES / 4,
  STRIDE_WORDS = 12,
  TAIL_START = MCELIECE_T_START_BIT == 0 ? MCELIECE_T_START_BYTE : SHIFTED_TAIL_START,
};

enum kem_result partial_encaps_start(struct partial_encaps* encaps) {
  if (!scheme_draw_error(encaps->error)) return KEM_NO_RANDOMNESS;
  mceliece_copy_head(encaps->syndrome, encaps->error);
  if (MCELIECE_T_START_BIT != 0) mceliece_copy_tail(encaps->error + TAIL_START, encaps->error);
  return KEM_DONE;
}

// The product adds up the parities of the eight nibbles.
static inline uint32_t parity32(uint32_t word) {
  word ^= word >> 1;
  word ^= word >> 2;
  return (word & 0x11111111) * value_barrier(0x11111111) >> 28 & 1;
}

// Two words at a time, so that no instruction waits for a load.
static inline uint32_t add_two_words(uint32_t sum, const uint8_t* key, const uint8_t* tail) {
  const uint32_t key0 = load_word(key), tail0 = load_word(tail);
  const uint32_t key1 = load_word(key + 4), tail1 = load_word(tail + 4);
  return value_barrier(value_barrier(sum ^ (key0 & tail0)) ^ (key1 & tail1));
}

// Gives a word whose parity is that of the product.
static inline uint32_t multiply_part(const uint8_t* key, const uint8_t* tail, size_t bytes) {
  uint32_t sum = 0;
  const uint8_t* end = key + bytes;
  for (; key != end - bytes % 64; key += 64, tail += 64) {
    UNROLLED_FOR(i, 8) sum = add_two_words(sum, key + 8 * i, tail + 8 * i);
  }
  for (; key != end - bytes % 8; key += 8, tail += 8) sum = add_two_words(sum, key, tail);
  for (; key != end; ++key, ++tail) sum ^= *key & *tail;
  return sum;
}

// Whole rows share the loads of the error.
static inline void add_four_rows(struct partial_encaps* encaps, const uint8_t* rows, size_t first) {
  const any_word* tail = (const any_word*)(encaps->error + TAIL_START);
  const uint8_t* third = rows + 2 * ROW_BYTES;
  uint32_t sums[4];
  UNROLLED_FOR(i, 4) {
    sums[i] = multiply_part(rows + i * ROW_BYTES + 4 * ROW_WORDS,
                            (const uint8_t*)(tail + ROW_WORDS), ROW_BYTES % 4);
  }
  const any_word* end = tail + ROW_WORDS / STRIDE_WORDS * STRIDE_WORDS;
  for (; tail != end; tail += STRIDE_WORDS, third += 4 * STRIDE_WORDS) {
    UNROLLED_FOR(w, STRIDE_WORDS) ADD_FOUR_ROWS(sums, third, 4 * w, tail[w]);
  }
  UNROLLED_FOR(w, ROW_WORDS % STRIDE_WORDS) ADD_FOUR_ROWS(sums, third, 4 * w, tail[w]);
  UNROLLED_FOR(i, 4) xor_bit(encaps->syndrome, first + i, parity32(sums[i]));
}

static inline bool padding_is_zero(const uint8_t* piece, size_t column, size_t bytes) {
  if (MCELIECE_K % 8 == 0) return true;
  for (size_t i = ROW_BYTES - 1 - column; i < bytes; i += ROW_BYTES) {
    if (piece[i] >> MCELIECE_K % 8 != 0) return false;
  }
  return true;
}

enum kem_result partial_encaps_update(struct partial_encaps* encaps, const uint8_t* piece,
                                      size_t offset, size_t bytes) {
  size_t row = offset / ROW_BYTES, column = offset % ROW_BYTES;
  if (!padding_is_zero(piece, column, bytes)) return KEM_MALFORMED;
  PQVP_REGION_BEGIN("syndrome");
  for (size_t taken; bytes > 0; piece += taken, bytes -= taken, column = 0) {
    if (column == 0 && bytes >= 4 * ROW_BYTES) {
      taken = 4 * ROW_BYTES;
      add_four_rows(encaps, piece, row);
      row += 4;
    } else {
      taken = bytes < ROW_BYTES - column ? bytes : ROW_BYTES - column;
      const uint32_t sum = multiply_part(piece, encaps->error + TAIL_START + column, taken);
      xor_bit(encaps->syndrome, row++, parity32(sum));
    }
  }
  PQVP_REGION_END();
  return KEM_DONE;
}

void partial_encaps_finish(uint8_t* ciphertext, uint8_t* shared_secret,
                           const struct partial_encaps* encaps) {
  memcpy(ciphertext, encaps->syndrome, MCELIECE_CIPHERTEXT_BYTES);
  scheme_finish_encaps(ciphertext, shared_secret, encaps->error);
}

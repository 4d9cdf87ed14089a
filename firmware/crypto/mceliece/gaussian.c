#include "firmware/crypto/mceliece/gaussian.h"

#include "firmware/crypto/constant_time.h"
#include "firmware/crypto/mceliece/matrix.h"

static uint32_t mask_if_set(const uint32_t* row, size_t column) {
  return mask_if_odd(row[column / 32] >> column % 32);
}

// The designers loop over bytes, which GCC at -O3 turns into this loop over words. Writing it out
// keeps the baseline from depending on the vectoriser.
static void add_row_if(uint32_t mask, uint32_t* target, const uint32_t* source) {
  for (size_t i = 0; i < MCELIECE_ROW_WORDS; ++i) target[i] ^= source[i] & mask;
}

bool mceliece_eliminate(size_t first, size_t end) {
  for (size_t column = first; column < end; ++column) {
    uint32_t* pivot = mceliece_matrix_row(column);
    for (size_t row = column + 1; row < MCELIECE_ROWS; ++row) {
      add_row_if(~mask_if_set(pivot, column), pivot, mceliece_matrix_row(row));
    }
    // Public: a missing pivot discards the attempt, and the next has an unrelated seed.
    if (!declassify(mask_if_set(pivot, column))) return false;

    for (size_t row = 0; row < MCELIECE_ROWS; ++row) {
      if (row == column) continue;
      uint32_t* other = mceliece_matrix_row(row);
      add_row_if(mask_if_set(other, column), other, pivot);
    }
  }
  return true;
}

#pragma once

// The reference's mceliece_eliminate, for a source file that defines the two functions declared
// below. A wrapper around an inline function would change the baseline's code and its cycles.

#include "firmware/crypto/constant_time.h"
#include "firmware/crypto/mceliece/hooks.h"

static void prepare_row_updates(void);

// Adds `source` to `target` if `mask` is all ones, and takes as long if it is zero.
static void add_row_if(uint32_t mask, uint32_t* target, const uint32_t* source);

static inline uint32_t mask_if_set(const uint32_t* row, size_t column) {
  return mask_if_odd(row[column / 32] >> column % 32);
}

bool mceliece_eliminate(size_t first, size_t end) {
  prepare_row_updates();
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

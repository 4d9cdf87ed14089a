// The reference's elimination, with each row update as the paper's three instructions.

#include <pqvp/cache.h>

#include "firmware/crypto/backends/cache_paper/matrix_slots.h"
#include "firmware/crypto/bytes.h"
#include "firmware/crypto/constant_time.h"
#include "firmware/crypto/mceliece/hooks.h"

CACHE_INLINE void add_row_if(uint32_t bit, uint8_t* target, const uint8_t* source,
                             const struct slots* rows, size_t lines) {
  uint8_t* mask = reserved_slot(rows, MATRIX_MASK_SLOT);
  uint8_t* product = reserved_slot(rows, MATRIX_PRODUCT_SLOT);
  cache_set(mask, bit, lines);
  cache_and(product, mask, source, lines);
  cache_xor(target, target, product, lines);
}

CACHE_INLINE bool eliminate(size_t first, size_t end, size_t lines) {
  const struct slots rows = matrix_slots;  // A local copy can stay in registers.
  for (size_t column = first; column < end; ++column) {
    uint8_t* pivot = data_slot(&rows, column);
    for (size_t row = column + 1; row < MCELIECE_ROWS; ++row) {
      const uint8_t* other = data_slot(&rows, row);
      add_row_if(get_bit(pivot, column) ^ get_bit(other, column), pivot, other, &rows, lines);
    }
    // Public: a missing pivot discards the attempt, and the next has an unrelated seed.
    if (!declassify(get_bit(pivot, column))) return false;

    for (size_t row = 0; row < MCELIECE_ROWS; ++row) {
      if (row == column) continue;
      uint8_t* other = data_slot(&rows, row);
      add_row_if(get_bit(other, column), other, pivot, &rows, lines);
    }
  }
  return true;
}

bool mceliece_eliminate(size_t first, size_t end) {
  const size_t lines = matrix_slots.bytes / matrix_slots.line_bytes;
  if (lines == PAPER_MATRIX_LINES) return eliminate(first, end, PAPER_MATRIX_LINES);
  return eliminate(first, end, lines);
}

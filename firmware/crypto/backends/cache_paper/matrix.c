#include <pqvp/cache.h>

#include "firmware/crypto/backends/cache_paper/matrix_slots.h"
#include "firmware/crypto/mceliece/hooks.h"

struct slots matrix_slots;

uint32_t* mceliece_matrix_row(size_t row) { return (uint32_t*)data_slot(&matrix_slots, row); }

CACHE_INLINE void clear_rows(size_t lines) {
  const struct slots rows = matrix_slots;  // A local copy can stay in registers.
  for (size_t row = 0; row < MCELIECE_ROWS; ++row) cache_set(data_slot(&rows, row), 0, lines);
}

void mceliece_matrix_clear(void) {
  matrix_slots =
      lay_out_slots(slot_size(MCELIECE_VECTOR_BYTES), MCELIECE_ROWS, MATRIX_RESERVED_SLOTS);
  const size_t lines = matrix_slots.bytes / matrix_slots.line_bytes;
  if (lines == PAPER_MATRIX_LINES) {
    clear_rows(PAPER_MATRIX_LINES);
  } else {
    clear_rows(lines);
  }
}

#include "firmware/crypto/mceliece/matrix.h"

#include <pqvp/cache.h>

#include "firmware/crypto/backends/cache_paper/matrix_slots.h"

struct slots matrix_slots;

uint32_t* mceliece_matrix_row(size_t row) { return (uint32_t*)data_slot(&matrix_slots, row); }

void mceliece_matrix_clear(void) {
  const struct slots rows =
      lay_out_slots(slot_size(MCELIECE_VECTOR_BYTES), MCELIECE_ROWS, MATRIX_RESERVED_SLOTS);
  const size_t lines = rows.bytes / rows.line_bytes;
  for (size_t row = 0; row < MCELIECE_ROWS; ++row) cache_set(data_slot(&rows, row), 0, lines);
  matrix_slots = rows;
}

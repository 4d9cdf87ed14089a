#pragma once

// One row of A through the C-SRAM. rows.inc has the method.

#include <pqvp/csram.h>

#include "firmware/crypto/backends/software/common/byte_strings.h"
#include "firmware/crypto/frodo/hooks.h"

enum { LANES = CSRAM_LINE_BYTES / sizeof(uint16_t) };

// rows.inc knows this layout.
struct frodo_workspace {
  uint16_t passing[2][LANES];
  uint16_t short_side[FRODO_NBAR][LANES];
  uint16_t swapped[FRODO_NBAR][LANES];
  struct frodo_wide held;
};

extern struct frodo_workspace frodo_workspace;

// The lanes of short_side[k] become the parts of the row's dot product with row k of `held`.
void frodo_row_dot_products(const uint16_t* row);

// Row k of `held` gains the row times short_side[k].
void frodo_row_scaled_sums(const uint16_t* row);

static inline void copy_matrix(struct frodo_wide* to, const struct frodo_wide* from) {
  copy_string((uint8_t*)to, (const uint8_t*)from, sizeof *to);
}

// sums += row * transpose(held).
static inline void add_row_times_held(uint16_t sums[FRODO_NBAR], const uint16_t* row) {
  frodo_row_dot_products(row);
  // Each step is taken for all eight lines, so that none waits for a result.
  const uint32_t parts = csram_line_of(frodo_workspace.short_side);
  const uint32_t swapped = parts + FRODO_NBAR;
#pragma GCC unroll 8
  for (uint32_t k = 0; k < FRODO_NBAR; ++k) csram_swap64(swapped + k, parts + k);
#pragma GCC unroll 8
  for (uint32_t k = 0; k < FRODO_NBAR; ++k) csram_add16(parts + k, parts + k, swapped + k);
#pragma GCC unroll 8
  for (uint32_t k = 0; k < FRODO_NBAR; ++k) {
    const uint16_t* lanes = frodo_workspace.short_side[k];
    sums[k] += (uint16_t)(lanes[0] + lanes[1] + lanes[2] + lanes[3]);
  }
}

// held += (column `index` of s) * row.
static inline void add_scaled_row_to_held(const struct frodo_wide* s, size_t index,
                                          const uint16_t* row) {
  uint32_t factors[FRODO_NBAR];
#pragma GCC unroll 8
  for (uint32_t k = 0; k < FRODO_NBAR; ++k) factors[k] = s->entries[k * FRODO_N + index];
#pragma GCC unroll 8
  for (uint32_t k = 0; k < FRODO_NBAR; ++k) {
    csram_broadcast16(csram_line_of(frodo_workspace.short_side) + k, factors[k]);
  }
  frodo_row_scaled_sums(row);
}

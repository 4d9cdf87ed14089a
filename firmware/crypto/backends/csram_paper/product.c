// FrodoKEM's matrix products by 16-bit multiply-accumulate in the C-SRAM. As in the paper, the core
// sums the lanes of a dot product.

#include <pqvp/csram.h>

#include "firmware/crypto/frodo/hooks.h"
#include "firmware/crypto/words.h"

enum { LANES = CSRAM_LINE_BYTES / sizeof(uint16_t), ROW_LINES = FRODO_N / LANES };

static struct frodo_wide held_copy PQVP_CSRAM_UNINITIALIZED;
static struct frodo_wide rows_copy PQVP_CSRAM_UNINITIALIZED;
static uint16_t lanes[LANES] PQVP_CSRAM_UNINITIALIZED;

// Inner loops are unrolled, or their branches would take longer than the C-SRAM does.

static void move(struct frodo_wide* to, const struct frodo_wide* from) {
  any_word* out = (any_word*)to;
  const any_word* in = (const any_word*)from;
  for (; in != (const any_word*)(from + 1); in += 8, out += 8) {
    // All the loads come first, so that no store waits for one.
    uint32_t words[8];
#pragma GCC unroll 8
    for (size_t i = 0; i < 8; ++i) words[i] = in[i];
#pragma GCC unroll 8
    for (size_t i = 0; i < 8; ++i) out[i] = words[i];
  }
}

static uint32_t row_line(const struct frodo_wide* matrix, size_t row) {
  return csram_line_of(&matrix->entries[row * FRODO_N]);
}

struct frodo_wide* frodo_hold(struct frodo_wide* matrix) {
  move(&held_copy, matrix);
  return &held_copy;
}

void frodo_write_back(struct frodo_wide* matrix) { move(matrix, &held_copy); }

static uint16_t dot_product(uint32_t a, uint32_t b) {
  const uint32_t partial_sums = csram_line_of(lanes);
  csram_broadcast16(partial_sums, 0);
#pragma GCC unroll 8
  for (uint32_t j = 0; j < ROW_LINES; ++j) csram_multiply_add16(partial_sums, a + j, b + j);
  uint32_t sum = 0;
#pragma GCC unroll 8
  for (size_t i = 0; i < LANES; ++i) sum += lanes[i];
  return (uint16_t)sum;
}

void frodo_add_dot_products(uint16_t sum[FRODO_SQUARE_ENTRIES], const struct frodo_wide* rows,
                            const struct frodo_wide* held) {
  move(&rows_copy, rows);
  for (size_t i = 0; i < FRODO_NBAR; ++i) {
    for (size_t k = 0; k < FRODO_NBAR; ++k) {
      sum[i * FRODO_NBAR + k] += dot_product(row_line(&rows_copy, i), row_line(held, k));
    }
  }
}

static void add_scaled_row(uint32_t sum, uint32_t row, uint16_t factor) {
  const uint32_t factors = csram_line_of(lanes);
  csram_broadcast16(factors, factor);
#pragma GCC unroll 8
  for (uint32_t j = 0; j < ROW_LINES; ++j) csram_multiply_add16(sum + j, row + j, factors);
}

void frodo_add_scaled_rows(struct frodo_wide* held, const struct frodo_wide* factors, size_t column,
                           const struct frodo_wide* rows) {
  move(&rows_copy, rows);
  for (size_t i = 0; i < FRODO_NBAR; ++i) {
    for (size_t k = 0; k < FRODO_NBAR; ++k) {
      add_scaled_row(row_line(held, i), row_line(&rows_copy, k),
                     factors->entries[i * FRODO_N + column + k]);
    }
  }
}

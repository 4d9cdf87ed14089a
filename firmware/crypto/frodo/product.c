// As in the designers' portable code, each pass of an inner loop serves several rows. The short
// loops are unrolled so that their arrays stay in registers.

#include "firmware/crypto/frodo/hooks.h"

enum { DOT_ROWS = 4 };

struct frodo_wide* frodo_hold(struct frodo_wide* matrix) { return matrix; }

void frodo_write_back(struct frodo_wide* matrix) { (void)matrix; }

// Adds to DOT_ROWS entries of one column of the sum.
static void add_dot_column(uint16_t* sum, const uint16_t* rows, const uint16_t* other) {
  uint32_t dots[DOT_ROWS] = {0};
  for (size_t j = 0; j < FRODO_N; ++j) {
#pragma GCC unroll 4
    for (size_t i = 0; i < DOT_ROWS; ++i) dots[i] += (uint32_t)rows[i * FRODO_N + j] * other[j];
  }
#pragma GCC unroll 4
  for (size_t i = 0; i < DOT_ROWS; ++i) sum[i * FRODO_NBAR] += (uint16_t)dots[i];
}

void frodo_add_dot_products(uint16_t sum[FRODO_SQUARE_ENTRIES], const struct frodo_wide* rows,
                            const struct frodo_wide* held) {
  for (size_t i = 0; i < FRODO_NBAR; i += DOT_ROWS) {
    for (size_t k = 0; k < FRODO_NBAR; ++k) {
      add_dot_column(&sum[i * FRODO_NBAR + k], &rows->entries[i * FRODO_N],
                     &held->entries[k * FRODO_N]);
    }
  }
}

static void add_combination(uint16_t* sum, const uint16_t* factors, const uint16_t* rows) {
  uint32_t scales[FRODO_NBAR];
#pragma GCC unroll 8
  for (size_t k = 0; k < FRODO_NBAR; ++k) scales[k] = factors[k];
  for (size_t j = 0; j < FRODO_N; ++j) {
    uint32_t entry = sum[j];
#pragma GCC unroll 8
    for (size_t k = 0; k < FRODO_NBAR; ++k) entry += scales[k] * rows[k * FRODO_N + j];
    sum[j] = (uint16_t)entry;
  }
}

void frodo_add_scaled_rows(struct frodo_wide* held, const struct frodo_wide* factors, size_t column,
                           const struct frodo_wide* rows) {
  for (size_t i = 0; i < FRODO_NBAR; ++i) {
    add_combination(&held->entries[i * FRODO_N], &factors->entries[i * FRODO_N + column],
                    rows->entries);
  }
}

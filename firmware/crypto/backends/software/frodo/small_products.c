// Eight sums at a time stay in registers. A secret key may hold any entries, so these products
// cannot count on small samples.

#include "firmware/crypto/backends/software/frodo/multiply_add.h"
#include "firmware/crypto/frodo/hooks.h"

enum { ROWS = 2, COLUMNS = 4, UNROLLED = 8 };

// Entry (t, k) of the right factor is at t * down + k * across.
static inline __attribute__((always_inline)) void add_tile(uint16_t* sums, const uint16_t* left,
                                                           const uint16_t* right, size_t down,
                                                           size_t across) {
  uint32_t tile[ROWS * COLUMNS] = {0};
  for (const uint16_t* end = left + FRODO_N; left != end; left += UNROLLED) {
#pragma GCC unroll 8
    for (size_t t = 0; t < UNROLLED; ++t) {
      const uint32_t a[ROWS] = {left[t], left[FRODO_N + t]};
      uint32_t b[COLUMNS];
#pragma GCC unroll 4
      for (size_t k = 0; k < COLUMNS; ++k) b[k] = right[t * down + k * across];
#pragma GCC unroll 8
      for (size_t n = 0; n < ROWS * COLUMNS; ++n) {
        tile[n] = multiply_add(tile[n], a[n / COLUMNS], b[n % COLUMNS]);
      }
    }
    right += UNROLLED * down;
  }
#pragma GCC unroll 8
  for (size_t n = 0; n < ROWS * COLUMNS; ++n) {
    sums[n / COLUMNS * FRODO_NBAR + n % COLUMNS] += (uint16_t)tile[n];
  }
}

static inline __attribute__((always_inline)) void add_product(struct frodo_square* sum,
                                                              const struct frodo_wide* left,
                                                              const uint16_t* right, size_t down,
                                                              size_t across) {
  for (size_t i = 0; i < FRODO_NBAR; i += ROWS) {
    for (size_t k = 0; k < FRODO_NBAR; k += COLUMNS) {
      add_tile(&sum->entries[i * FRODO_NBAR + k], &left->entries[i * FRODO_N], right + k * across,
               down, across);
    }
  }
}

void frodo_add_wide_times_tall(struct frodo_square* sum, const struct frodo_wide* left,
                               const struct frodo_tall* right) {
  add_product(sum, left, right->entries, FRODO_NBAR, 1);
}

void frodo_add_wide_times_transposed(struct frodo_square* sum, const struct frodo_wide* left,
                                     const struct frodo_wide* right_transposed) {
  add_product(sum, left, right_transposed->entries, 1, FRODO_N);
}

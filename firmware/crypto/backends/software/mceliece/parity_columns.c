// Bitsliced elements are already words of the matrix's rows.

#include "firmware/crypto/backends/software/mceliece/parity_columns.h"

#include <pqvp/hints.h>

#include "firmware/crypto/backends/software/mceliece/bitsliced.h"
#include "firmware/crypto/backends/software/mceliece/unrolled.h"

enum { M = MCELIECE_M, T = MCELIECE_T };

// Returns a mask of the word's columns that exist. An element is its entry of pi, reversed.
static uint32_t slice_support(uint32_t support[M], const uint16_t pi[MCELIECE_Q], size_t word) {
  uint32_t planes[M] = {0};
  uint32_t present = 0;
  for (size_t lane = 0; lane < 32; ++lane) {
    const size_t column = 32 * word + lane - PADDING;  // Wraps round in the padding.
    if (column >= MCELIECE_N) continue;
    present |= 1U << lane;
    UNROLLED for (size_t bit = 0; bit < M; ++bit) planes[bit] |= (pi[column] >> bit & 1U) << lane;
  }
  UNROLLED for (size_t bit = 0; bit < M; ++bit) support[bit] = planes[M - 1 - bit];
  return present;
}

static void evaluate(uint32_t values[M], const gf g[T + 1], const uint32_t points[M]) {
  UNROLLED for (size_t bit = 0; bit < M; ++bit) values[bit] = points[bit];
  for (size_t i = T; i-- > 0;) {
    const uint32_t coefficient = g[i];
    UNROLLED for (size_t bit = 0; bit < M; ++bit) {
      values[bit] ^= (uint32_t)((int32_t)(coefficient << (31 - bit)) >> 31);
    }
    if (i > 0) sliced_multiply(values, values, points);
  }
}

// The inverse is the product of a^2, a^4 and so on up to a^(q/2). `values` is used up.
static void invert(uint32_t inverses[M], uint32_t values[M], uint32_t present) {
  sliced_multiply(values, values, values);
  for (size_t bit = 0; bit < M; ++bit) inverses[bit] = values[bit] & present;
  for (size_t i = 2; i < M; ++i) {
    sliced_multiply(values, values, values);
    sliced_multiply(inverses, inverses, values);
  }
}

void make_parity_columns(uint32_t rows[SQUARE_ROWS][ROW_STRIDE], size_t first, size_t words,
                         const uint16_t pi[MCELIECE_Q], const gf g[T + 1]) {
  for (size_t word = 0; word < words; ++word) {
    uint32_t support[M];
    uint32_t values[M];
    uint32_t terms[M];
    PQVP_REGION_BEGIN("roots");
    const uint32_t present = slice_support(support, pi, first + word);
    evaluate(values, g, support);
    PQVP_REGION_END();

    PQVP_REGION_BEGIN("inversion");
    invert(terms, values, present);
    PQVP_REGION_END();

    PQVP_REGION_BEGIN("filling");
    for (size_t row = 0; row != PADDING; ++row) rows[row][word] = 0;
    for (size_t row = PADDING; row < SQUARE_ROWS; row += M) {
      if (row != PADDING) sliced_multiply(terms, terms, support);
      UNROLLED for (size_t bit = 0; bit < M; ++bit) rows[row + bit][word] = terms[bit];
    }
    PQVP_REGION_END();
  }
}

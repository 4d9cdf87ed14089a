// Each word of 32 bitsliced elements is a word of one row of the matrix, so no transpose is needed.

#include "firmware/crypto/backends/software/mceliece/parity_columns.h"

#include <pqvp/hints.h>

#include "firmware/crypto/backends/software/mceliece/bitsliced.h"

enum { M = MCELIECE_M, T = MCELIECE_T };

// Returns a mask of the word's columns that exist. An element is its entry of pi, reversed.
static uint32_t slice_support(sliced_gf support, const uint16_t pi[MCELIECE_Q], size_t word) {
  gf entries[32];
  uint32_t present = 0;
  for (size_t lane = 0; lane < 32; ++lane) {
    const size_t column = 32 * word + lane - PADDING;  // Wraps round in the padding.
    entries[lane] = column < MCELIECE_N ? pi[column] : 0;
    present |= (uint32_t)(column < MCELIECE_N) << lane;
  }
  sliced_gf planes;
  sliced_from_elements(&planes, entries, 32);
  UNROLLED_FOR(k, M) support[k] = planes[M - 1 - k];
  return present;
}

static void evaluate(sliced_gf* values, const gf g[T + 1], const sliced_gf* points, size_t words) {
  for (size_t i = T; i-- > 0;) {
    sliced_gf coefficient;
    sliced_fill(coefficient, g[i]);
    const uint32_t* terms = i == T - 1 ? *points : *values;  // g is monic.
    for (size_t word = 0; word < words; ++word, terms += M) {
      UNROLLED_FOR(k, M) values[word][k] = terms[k] ^ coefficient[k];
    }
    if (i > 0) sliced_multiply_run(values, (const sliced_gf*)values, points, 1, words);
  }
}

// The inverse of a is the product of a^2, a^4 and so on up to a^(q/2). Lanes that are not present
// become zero.
static void invert(sliced_gf* values, const uint32_t* present, size_t words) {
  sliced_gf squares[ROW_STRIDE];
  for (size_t word = 0; word < words; ++word) {
    sliced_square_lanes(values[word], values[word], present[word]);
  }
  for (size_t i = 2; i < M; ++i) {
    for (size_t word = 0; word < words; ++word) {
      sliced_square_lanes(squares[word], i == 2 ? values[word] : squares[word], UINT32_MAX);
    }
    sliced_multiply_run(values, (const sliced_gf*)values, (const sliced_gf*)squares, 1, words);
  }
}

void make_parity_columns(uint32_t rows[SQUARE_ROWS][ROW_STRIDE], size_t first, size_t words,
                         const uint16_t pi[MCELIECE_Q], const gf g[T + 1]) {
  sliced_gf support[ROW_STRIDE];
  sliced_gf terms[ROW_STRIDE];
  uint32_t present[ROW_STRIDE];
  const sliced_gf* points = (const sliced_gf*)support;
  PQVP_REGION_BEGIN("roots");
  for (size_t word = 0; word < words; ++word) {
    present[word] = slice_support(support[word], pi, first + word);
  }
  evaluate(terms, g, points, words);
  PQVP_REGION_END();

  PQVP_REGION_BEGIN("inversion");
  invert(terms, present, words);
  PQVP_REGION_END();

  PQVP_REGION_BEGIN("filling");
  for (size_t row = 0; row != PADDING; ++row) {
    for (size_t word = 0; word < words; ++word) rows[row][word] = 0;
  }
  for (size_t row = PADDING; row < SQUARE_ROWS; row += M) {
    if (row != PADDING) sliced_multiply_run(terms, (const sliced_gf*)terms, points, 1, words);
    for (size_t word = 0; word < words; ++word) {
      UNROLLED_FOR(k, M) rows[row + k][word] = terms[word][k];
    }
  }
  PQVP_REGION_END();
}

#pragma once

// From a support to a public key. The regions are the steps that Nugier and Migliore time, under
// their names. It is inline so that the baseline's attempt stays one function with one frame, on
// whose addresses the published cache misses depend.

#include <pqvp/hints.h>

#include "firmware/crypto/mceliece/hooks.h"
#include "firmware/crypto/mceliece/semi_systematic.h"
#include "firmware/crypto/mceliece/systematic_form.h"

static inline void write_bit_plane(size_t row, const gf elements[MCELIECE_N], unsigned bit) {
  uint8_t* bytes = (uint8_t*)mceliece_matrix_row(row);
  for (size_t i = 0; i < MCELIECE_VECTOR_BYTES; ++i) {
    uint32_t byte = 0;
    for (size_t j = 0; j < 8; ++j) byte |= (elements[8 * i + j] >> bit & 1U) << j;
    bytes[i] = (uint8_t)byte;
  }
}

// Rows i*m to i*m + m - 1 are the bits of support^i / g(support). `terms` starts as that of i = 0.
static inline void fill_matrix(gf terms[MCELIECE_N], const gf support[MCELIECE_N]) {
  for (size_t i = 0; i < MCELIECE_T; ++i) {
    for (unsigned bit = 0; bit < MCELIECE_M; ++bit) {
      write_bit_plane(i * MCELIECE_M + bit, terms, bit);
    }
    for (size_t j = 0; j < MCELIECE_N; ++j) terms[j] = gf_multiply(terms[j], support[j]);
  }
}

static inline bool make_systematic(struct mceliece_ordering* ordering) {
  if (MCELIECE_SEMI_SYSTEMATIC) {
    return mceliece_eliminate(0, MCELIECE_WINDOW_START) &&
           mceliece_move_pivots(&ordering->pivots, ordering->pi) &&
           mceliece_eliminate(MCELIECE_WINDOW_START, MCELIECE_ROWS);
  }
  ordering->pivots = UINT32_MAX;
  return mceliece_eliminate(0, MCELIECE_ROWS);
}

// `support` is that of ordering->pi, and `terms` is scratch. False if the attempt fails.
static inline bool public_key_of_support(uint8_t public_key[MCELIECE_PUBLIC_KEY_BYTES],
                                         struct mceliece_ordering* ordering,
                                         const gf g[MCELIECE_T + 1], const gf support[MCELIECE_N],
                                         gf terms[MCELIECE_N]) {
  PQVP_REGION_BEGIN("roots");
  for (size_t j = 0; j < MCELIECE_N; ++j) terms[j] = gf_evaluate(g, support[j]);
  PQVP_REGION_END();

  PQVP_REGION_BEGIN("inversion");
  for (size_t j = 0; j < MCELIECE_N; ++j) terms[j] = gf_inverse(terms[j]);
  PQVP_REGION_END();

  PQVP_REGION_BEGIN("zeroing");
  mceliece_matrix_clear();
  PQVP_REGION_END();

  PQVP_REGION_BEGIN("filling");
  fill_matrix(terms, support);
  PQVP_REGION_END();

  PQVP_REGION_BEGIN("gaussian");
  const bool systematic = make_systematic(ordering);
  PQVP_REGION_END();
  if (!systematic) return false;

  PQVP_REGION_BEGIN("copy");
  for (size_t row = 0; row < MCELIECE_ROWS; ++row) {
    mceliece_copy_tail(public_key + row * MCELIECE_KEY_ROW_BYTES,
                       (const uint8_t*)mceliece_matrix_row(row));
  }
  PQVP_REGION_END();
  return true;
}

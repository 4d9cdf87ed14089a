#pragma once

// Gaussian elimination in the cache, which adds a whole strip of a row in one step.

#include "firmware/crypto/backends/cache/mceliece/workspace.h"
#include "firmware/crypto/mceliece/hooks.h"

enum {
  ROW_STRIPS = (MCELIECE_VECTOR_BYTES + STRIP_BYTES - 1) / STRIP_BYTES,
  ROW_GROUP = 8,
  PADDED_ROWS = (MCELIECE_ROWS + ROW_GROUP - 1) / ROW_GROUP * ROW_GROUP,

  // Pivots are eliminated in blocks of this many, so that a matrix larger than the cache is read
  // from RAM only once for each block.
  PIVOT_BLOCK = 128,
};

// This lies at the start of a workspace, and no row shares a set with it.
struct matrix {
  uint8_t mask[STRIP_BYTES];
  uint8_t product[STRIP_BYTES];
  uint8_t zero[STRIP_BYTES];
  uint8_t* rows[PADDED_ROWS];   // Those past the last are zero.
  uint16_t leads[PADDED_ROWS];  // The column of each row's first 1.
  // Room for PIVOT_BLOCK planes, each a strip wide.
  _Alignas(STRIP_BYTES) uint8_t scratch[];
};

CACHE_INLINE size_t strip_lines(size_t strip, size_t line_bytes) {
  const size_t bytes = at_most(MCELIECE_VECTOR_BYTES - strip * STRIP_BYTES, STRIP_BYTES);
  return (bytes + line_bytes - 1) / line_bytes;
}

// Brings the matrix to the form (I | T), and for an f set moves columns in `ordering` as it does in
// the matrix. False if that cannot be done.
bool make_systematic(struct matrix* matrix, struct mceliece_ordering* ordering);

// The f sets' step, on a matrix in echelon form: swaps the last 32 pivot columns to the front of
// their window, there and in `ordering`. False if an earlier pivot is out of its place.
bool move_window_pivots(struct matrix* matrix, struct mceliece_ordering* ordering);

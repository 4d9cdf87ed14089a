#pragma once

// A matrix product with 4 x 4 sums at a time in registers. The entries may have any values.

#include <stddef.h>

#include "firmware/crypto/backends/software/common/unaligned.h"
#include "firmware/crypto/backends/software/frodo/multiply_add.h"
#include "firmware/crypto/constant_time.h"
#include "firmware/crypto/frodo/parameters.h"

enum { TILE_SIDE = 4, TILE_SUMS = TILE_SIDE * TILE_SIDE };

// Entry (i, j) of a matrix is at index i * down + j * across.
struct strides {
  size_t down;
  size_t across;
};

// All of it must be constant, so that every offset is.
struct tile_layout {
  struct strides sums;
  size_t left_down;  // Its rows are contiguous.
  struct strides right;
  size_t unrolled;  // At most 8. It divides the number of terms.
};

typedef uint16_t __attribute__((may_alias)) any_entry;

static inline __attribute__((always_inline)) size_t index_in_tile(size_t n,
                                                                  struct strides strides) {
  return n / TILE_SIDE * strides.down + n % TILE_SIDE * strides.across;
}

// `right` may have any alignment.
static inline __attribute__((always_inline)) void add_tile_product(uint16_t* sums,
                                                                   const any_entry* left,
                                                                   const void* right, size_t terms,
                                                                   struct tile_layout layout) {
  uint32_t tile[TILE_SUMS];
#pragma GCC unroll 16
  for (size_t n = 0; n < TILE_SUMS; ++n)
    tile[n] = load_halfword(&sums[index_in_tile(n, layout.sums)]);
  const any_entry* const end = left + terms;
  do {
#pragma GCC unroll 8
    for (size_t t = 0; t < layout.unrolled; ++t) {
      uint32_t next = left[t];
      uint32_t factors[TILE_SIDE];
#pragma GCC unroll 4
      for (size_t k = 0; k < TILE_SIDE; ++k) {
        const size_t index = t * layout.right.down + k * layout.right.across;
        factors[k] = load_halfword((const uint8_t*)right + index * sizeof *left);
      }
#pragma GCC unroll 4
      for (size_t i = 0; i < TILE_SIDE; ++i) {
        // Loaded a row early, so that no product waits for it.
        const uint32_t entry = next;
        if (i + 1 < TILE_SIDE) next = left[(i + 1) * layout.left_down + t];
#pragma GCC unroll 4
        for (size_t k = 0; k < TILE_SIDE; ++k) {
          tile[i * TILE_SIDE + k] = multiply_add(tile[i * TILE_SIDE + k], entry, factors[k]);
        }
      }
    }
    if (__builtin_constant_p(terms) && terms == layout.unrolled) break;
    left = step_pointer(left, layout.unrolled * sizeof *left);
    right = step_pointer(right, layout.unrolled * layout.right.down * sizeof *left);
  } while (left != end);
#pragma GCC unroll 16
  for (size_t n = 0; n < TILE_SUMS; ++n) sums[index_in_tile(n, layout.sums)] = (uint16_t)tile[n];
}

// sums += left * right, where `left` is 8 x `terms`, and `right` is `terms` x `columns`.
static inline __attribute__((always_inline)) void add_product(uint16_t* sums, const uint16_t* left,
                                                              const void* right, size_t terms,
                                                              size_t columns,
                                                              struct tile_layout layout) {
  // The barriers keep these loops rolled, and keep entries from being held from tile to tile.
  for (size_t i = 0; i < FRODO_NBAR; i = value_barrier(i + TILE_SIDE)) {
    uint16_t* tile = sums + i * layout.sums.down;
    const uint16_t* const end = step_pointer(tile, columns * layout.sums.across * sizeof *tile);
    const any_entry* rows = left + i * layout.left_down;
    const void* factors = right;
    do {
      rows = step_pointer(rows, 0);
      add_tile_product(tile, rows, factors, terms, layout);
      tile += TILE_SIDE * layout.sums.across;
      factors = step_pointer(factors, TILE_SIDE * layout.right.across * sizeof *left);
    } while (tile != end);
  }
}

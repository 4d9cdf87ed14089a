#pragma once

// Moving an f set's pivots, for a file that defines how its matrix is kept.
//
// A secret column is held as a word with that one bit set, never as a number: on RV32, a 64-bit
// shift by a variable amount compiles to a branch.

#include <stddef.h>

#include "firmware/crypto/constant_time.h"
#include "firmware/crypto/mceliece/semi_systematic.h"

enum { ROWS = MCELIECE_WINDOW_ROWS, COLUMNS = 64 };

// These read a row's 64 columns from the window's first on, and add `change` to them.
static uint64_t read_window(const void* matrix, size_t row);
static void flip_window(void* matrix, size_t row, uint64_t change);

// Brings a copy of the window to echelon form.
static bool find_pivots(const void* matrix, uint64_t columns[ROWS]) {
  uint64_t window[ROWS];
  for (size_t i = 0; i < ROWS; ++i) window[i] = read_window(matrix, MCELIECE_WINDOW_START + i);

  for (size_t i = 0; i < ROWS; ++i) {
    uint64_t occupied = 0;
    for (size_t j = i; j < ROWS; ++j) occupied |= window[j];
    // Public: too low a rank discards the attempt, and the next has an unrelated seed.
    if (!declassify((uint32_t)mask64_if_nonzero(occupied))) return false;

    const uint64_t leftmost = occupied & (0 - occupied);
    for (size_t j = i + 1; j < ROWS; ++j) {
      window[i] ^= window[j] & ~mask64_if_nonzero(window[i] & leftmost);
    }
    for (size_t j = i + 1; j < ROWS; ++j) {
      window[j] ^= window[i] & mask64_if_nonzero(window[j] & leftmost);
    }
    columns[i] = leftmost;
  }
  return true;
}

static void swap_in_permutation(uint16_t* entries, const uint64_t columns[ROWS]) {
  for (size_t i = 0; i < ROWS; ++i) {
    for (size_t j = i + 1; j < COLUMNS; ++j) {
      const uint16_t change = (entries[i] ^ entries[j]) & (uint16_t)mask64_if_odd(columns[i] >> j);
      entries[i] ^= change;
      entries[j] ^= change;
    }
  }
}

static void swap_in_row(void* matrix, size_t row, const uint64_t columns[ROWS]) {
  const uint64_t before = read_window(matrix, row);
  uint64_t bits = before;
  for (size_t i = 0; i < ROWS; ++i) {
    const uint64_t differ = mask64_if_odd(bits >> i) ^ mask64_if_nonzero(bits & columns[i]);
    bits ^= differ & ((uint64_t)1 << i | columns[i]);
  }
  flip_window(matrix, row, before ^ bits);
}

// As mceliece_move_pivots.
static inline bool move_window_pivots(void* matrix, uint64_t* pivots, uint16_t pi[MCELIECE_Q]) {
  uint64_t columns[ROWS];
  if (!find_pivots(matrix, columns)) return false;

  swap_in_permutation(pi + MCELIECE_WINDOW_START, columns);
  for (size_t row = 0; row < MCELIECE_ROWS; ++row) swap_in_row(matrix, row, columns);

  *pivots = 0;
  for (size_t i = 0; i < ROWS; ++i) *pivots |= columns[i];
  return true;
}

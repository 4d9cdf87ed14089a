#pragma once

// The step that sets the f variants apart: their last 32 pivots may come from any of 64 columns.

#include <stdbool.h>
#include <stdint.h>

#include "firmware/crypto/mceliece/parameters.h"

enum {
  MCELIECE_WINDOW_ROWS = 32,
  MCELIECE_WINDOW_START = MCELIECE_ROWS - MCELIECE_WINDOW_ROWS,  // Its first row and column.
};

// Call once the columns before the window are eliminated. Swaps the window's pivot columns to its
// front, in the matrix and in `pi`, and sets their bits in `pivots`. False if there are too few.
bool mceliece_move_pivots(uint64_t* pivots, uint16_t pi[MCELIECE_Q]);

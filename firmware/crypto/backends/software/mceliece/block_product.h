#pragma once

// Matrices over GF(2), in blocks of 32 rows. Column j of a row is bit j % 32 of word j / 32.

#include <stddef.h>
#include <stdint.h>

#include "firmware/crypto/mceliece/parameters.h"

enum {
  BLOCK_ROWS = 32,
  SQUARE_BLOCKS = (MCELIECE_ROWS + BLOCK_ROWS - 1) / BLOCK_ROWS,
  SQUARE_ROWS = SQUARE_BLOCKS * BLOCK_ROWS,
  ROW_STRIDE = SQUARE_BLOCKS + 1,  // The words of a row of the square, and of an f set's window.
};

// Kernel: adds left * right to a block whose rows have `words` words. `right` has `blocks` blocks,
// so a row of `left` has that many words. In all three, rows start ROW_STRIDE words apart.
void add_block_product(uint32_t* sums, const uint32_t* left, const uint32_t* right, size_t blocks,
                       size_t words);

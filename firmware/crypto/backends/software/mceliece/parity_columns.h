#pragma once

// The parity-check matrix, some columns at a time. So that its left square ends on a whole block,
// it starts with PADDING rows and columns of zeros.

#include "firmware/crypto/mceliece/field.h"
#include "firmware/crypto/mceliece/hooks.h"

enum { PADDING = SQUARE_ROWS - MCELIECE_ROWS };

// Writes `words` words of each row, from word `first` on. Columns past the last are zero.
void make_parity_columns(uint32_t rows[SQUARE_ROWS][ROW_STRIDE], size_t first, size_t words,
                         const uint16_t pi[MCELIECE_Q], const gf g[MCELIECE_T + 1]);

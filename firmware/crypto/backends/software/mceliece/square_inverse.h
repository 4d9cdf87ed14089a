#pragma once

#include <stdbool.h>

#include "firmware/crypto/mceliece/hooks.h"

// Makes the left square of the parity-check matrix in `square`, and uses that up to invert it. An f
// set first moves its last pivots, also in `ordering`. False if a pivot is missing.
bool invert_square(uint32_t inverse[SQUARE_ROWS][ROW_STRIDE],
                   uint32_t square[SQUARE_ROWS][ROW_STRIDE], struct mceliece_ordering* ordering,
                   const gf g[MCELIECE_T + 1]);

#pragma once

#include <stdbool.h>

#include "firmware/crypto/mceliece/hooks.h"

// Inverts the left square of the parity-check matrix, which it uses up. An f set first moves its
// last pivots, also in `ordering`, and needs the word after the square. False if a pivot is
// missing.
bool invert_square(uint32_t inverse[SQUARE_ROWS][ROW_STRIDE],
                   uint32_t square[SQUARE_ROWS][ROW_STRIDE], struct mceliece_ordering* ordering);

#pragma once

// Kernel: the storage of the parity-check matrix. Other code finds rows only through it, so a back
// end can pad them and place them where it likes.

#include <stddef.h>
#include <stdint.h>

#include "firmware/crypto/mceliece/parameters.h"

enum { MCELIECE_ROW_WORDS = (MCELIECE_N + 31) / 32 };

// Column j of a row is bit j % 32 of word j / 32.
uint32_t* mceliece_matrix_row(size_t row);

// Comes before any use of the rows.
void mceliece_matrix_clear(void);

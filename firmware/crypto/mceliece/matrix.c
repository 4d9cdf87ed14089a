#include "firmware/crypto/mceliece/matrix.h"

#include <pqvp/memory.h>
#include <string.h>

static uint32_t matrix[MCELIECE_ROWS][MCELIECE_ROW_WORDS] PQVP_UNINITIALIZED;

uint32_t* mceliece_matrix_row(size_t row) { return matrix[row]; }

void mceliece_matrix_clear(void) { memset(matrix, 0, sizeof matrix); }

#include <pqvp/memory.h>

#include "firmware/crypto/mceliece/hooks.h"
#include "firmware/crypto/words.h"

static uint32_t matrix[MCELIECE_ROWS][MCELIECE_ROW_WORDS] PQVP_UNINITIALIZED;

uint32_t* mceliece_matrix_row(size_t row) { return matrix[row]; }

void mceliece_matrix_clear(void) {
  for (size_t row = 0; row < MCELIECE_ROWS; ++row) clear_words(matrix[row], MCELIECE_ROW_WORDS);
}

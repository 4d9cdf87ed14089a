#include "firmware/crypto/mceliece/transposed_key.h"

#include <pqvp/hints.h>
#include <pqvp/memory.h>
#include <string.h>

#include "firmware/crypto/bytes.h"

uint8_t mceliece_key_columns[MCELIECE_K][MCELIECE_CIPHERTEXT_BYTES] PQVP_UNINITIALIZED;

void mceliece_transpose_key(const uint8_t* public_key) {
  PQVP_REGION_BEGIN("transpose");
  for (size_t i = 0; i < MCELIECE_K; ++i) {
    uint8_t* column = mceliece_key_columns[i];
    memset(column, 0, MCELIECE_CIPHERTEXT_BYTES);
    for (size_t row = 0; row < MCELIECE_ROWS; ++row) {
      or_bit(column, row, get_bit(public_key + row * MCELIECE_KEY_ROW_BYTES, i));
    }
  }
  PQVP_REGION_END();
}

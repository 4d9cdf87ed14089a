#include "firmware/crypto/mceliece/key_column.h"

#include <string.h>

#include "firmware/crypto/bytes.h"

void mceliece_key_column(uint8_t column[MCELIECE_CIPHERTEXT_BYTES],
                         const uint8_t public_key[MCELIECE_PUBLIC_KEY_BYTES], size_t index) {
  memset(column, 0, MCELIECE_CIPHERTEXT_BYTES);
  for (size_t row = 0; row < MCELIECE_ROWS; ++row) {
    or_bit(column, row, get_bit(public_key + row * MCELIECE_KEY_ROW_BYTES, index));
  }
}

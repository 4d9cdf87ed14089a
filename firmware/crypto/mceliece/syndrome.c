// As the designers do, this builds each row of (I | T) in full, identity and all.

#include "firmware/crypto/mceliece/syndrome.h"

#include <string.h>

#include "firmware/crypto/bytes.h"

static void build_row(uint8_t row[MCELIECE_VECTOR_BYTES], const uint8_t* key_row, size_t index) {
  memset(row, 0, MCELIECE_VECTOR_BYTES);
  memcpy(row + MCELIECE_T_START_BYTE, key_row, MCELIECE_KEY_ROW_BYTES);
  if (MCELIECE_T_START_BIT != 0) {
    for (size_t i = MCELIECE_VECTOR_BYTES - 1; i >= MCELIECE_T_START_BYTE; --i) {
      row[i] = (uint8_t)(load16(row + i - 1) >> (8 - MCELIECE_T_START_BIT));
    }
  }
  or_bit(row, index, 1);
}

static void syndrome(uint8_t* ciphertext, const uint8_t* public_key, const uint8_t* error) {
  const uint8_t* aligned_error = __builtin_assume_aligned(error, 4);
  memset(ciphertext, 0, MCELIECE_CIPHERTEXT_BYTES);
  for (size_t i = 0; i < MCELIECE_ROWS; ++i) {
    _Alignas(4) uint8_t row[MCELIECE_VECTOR_BYTES];
    build_row(row, public_key + i * MCELIECE_KEY_ROW_BYTES, i);
    uint8_t sum = 0;
    for (size_t j = 0; j < MCELIECE_VECTOR_BYTES; ++j) sum ^= row[j] & aligned_error[j];
    or_bit(ciphertext, i, parity8(sum));
  }
}

const struct mceliece_variant mceliece_reference_variant = {"reference", NULL, syndrome};

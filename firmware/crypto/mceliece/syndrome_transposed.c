// With the key stored by columns, the product is the sum of those that the error selects, and there
// is no parity to take.

#include <pqvp/memory.h>

#include "firmware/crypto/constant_time.h"
#include "firmware/crypto/mceliece/key_column.h"
#include "firmware/crypto/mceliece/syndrome.h"
#include "firmware/crypto/mceliece/systematic_form.h"

static uint8_t columns[MCELIECE_K][MCELIECE_CIPHERTEXT_BYTES] PQVP_UNINITIALIZED;

static void transpose_key(const uint8_t* public_key) {
  PQVP_REGION_BEGIN("transpose");
  for (size_t i = 0; i < MCELIECE_K; ++i) mceliece_key_column(columns[i], public_key, i);
  PQVP_REGION_END();
}

static void syndrome(uint8_t* ciphertext, const uint8_t* public_key, const uint8_t* error) {
  (void)public_key;
  mceliece_copy_head(ciphertext, error);
  for (size_t i = 0; i < MCELIECE_K; ++i) {
    const uint8_t mask = (uint8_t)mask_if_odd(get_bit(error, MCELIECE_ROWS + i));
    for (size_t j = 0; j < MCELIECE_CIPHERTEXT_BYTES; ++j) ciphertext[j] ^= columns[i][j] & mask;
  }
}

const struct mceliece_variant mceliece_transposed_variant = {"transposed", transpose_key, syndrome};

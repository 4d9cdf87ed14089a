// With the key stored by columns, the product is the sum of those that the error selects, and there
// is no parity to take.

#include "firmware/crypto/constant_time.h"
#include "firmware/crypto/mceliece/syndrome.h"
#include "firmware/crypto/mceliece/systematic_form.h"
#include "firmware/crypto/mceliece/transposed_key.h"

static void syndrome(uint8_t* ciphertext, const uint8_t* public_key, const uint8_t* error) {
  (void)public_key;
  mceliece_copy_head(ciphertext, error);
  for (size_t i = 0; i < MCELIECE_K; ++i) {
    const uint8_t mask = (uint8_t)mask_if_odd(get_bit(error, MCELIECE_ROWS + i));
    const uint8_t* column = mceliece_key_columns[i];
    for (size_t j = 0; j < MCELIECE_CIPHERTEXT_BYTES; ++j) ciphertext[j] ^= column[j] & mask;
  }
}

const struct mceliece_variant mceliece_transposed_variant = {"transposed", mceliece_transpose_key,
                                                             syndrome};

// The identity's share of the product is the head of the error, so only T is multiplied.

#include "firmware/crypto/mceliece/syndrome.h"
#include "firmware/crypto/mceliece/systematic_form.h"

static void syndrome(uint8_t* ciphertext, const uint8_t* public_key, const uint8_t* error) {
  uint8_t tail[MCELIECE_KEY_ROW_BYTES];
  mceliece_copy_head(ciphertext, error);
  mceliece_copy_tail(tail, error);
  for (size_t i = 0; i < MCELIECE_ROWS; ++i) {
    const uint8_t* row = public_key + i * MCELIECE_KEY_ROW_BYTES;
    uint8_t sum = 0;
    for (size_t j = 0; j < MCELIECE_KEY_ROW_BYTES; ++j) sum ^= row[j] & tail[j];
    xor_bit(ciphertext, i, parity8(sum));
  }
}

const struct mceliece_variant mceliece_no_identity_variant = {"no-id", NULL, syndrome};

#pragma once

#include "firmware/crypto/frodo/hooks.h"

// The end of decryption: message = decode(C - product).
static inline void decode_difference(uint8_t message[FRODO_SECRET_BYTES],
                                     const struct frodo_ciphertext* ciphertext,
                                     const struct frodo_square* product) {
  struct frodo_square c;
  frodo_unpack_groups(c.entries, ciphertext->c, FRODO_SQUARE_ENTRIES / FRODO_GROUP_ENTRIES);
  for (size_t i = 0; i < FRODO_SQUARE_ENTRIES; ++i) c.entries[i] -= product->entries[i];
  frodo_decode(message, &c);
}

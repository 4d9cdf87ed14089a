#pragma once

#include <stdbool.h>

#include "firmware/crypto/mceliece/field.h"

// What the secret key needs from the making of the public key.
struct mceliece_ordering {
  uint16_t pi[MCELIECE_Q];
  uint64_t pivots;  // Where the last 32 pivots were found.
};

// Kernel: one attempt at the public key of the Goppa polynomial `g` and the field ordering that
// `sort_keys` gives. False if the attempt fails.
bool mceliece_public_key(uint8_t public_key[MCELIECE_PUBLIC_KEY_BYTES],
                         struct mceliece_ordering* ordering, const gf g[MCELIECE_T + 1],
                         const uint8_t sort_keys[4 * MCELIECE_Q]);

#pragma once

#include "firmware/crypto/mceliece/public_key.h"

// Kernel: one attempt at the public key, from the permutation in `ordering`. An f set's attempt
// changes that permutation. False if the attempt fails.
bool mceliece_systemize(uint8_t public_key[MCELIECE_PUBLIC_KEY_BYTES],
                        struct mceliece_ordering* ordering, const gf g[MCELIECE_T + 1]);

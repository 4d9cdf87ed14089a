#pragma once

#include <stdint.h>

#include "firmware/crypto/mceliece/parameters.h"

// The columns of the key that was last transposed. Their padding bits are zero.
extern uint8_t mceliece_key_columns[MCELIECE_K][MCELIECE_CIPHERTEXT_BYTES];

// A top-level region. It goes a bit at a time, like the "very naive" code that the paper times.
void mceliece_transpose_key(const uint8_t* public_key);

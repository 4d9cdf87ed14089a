#pragma once

#include "firmware/crypto/mceliece/field.h"

// Kernel: looks for the error vector of weight exactly t that gives `ciphertext`. Returns a secret
// mask, all ones if there is one; otherwise `error` means nothing.
uint32_t mceliece_decode(uint8_t error[MCELIECE_VECTOR_BYTES],
                         const uint8_t ciphertext[MCELIECE_CIPHERTEXT_BYTES],
                         const gf g[MCELIECE_T + 1],
                         const uint8_t control_bits[MCELIECE_CONTROL_BYTES]);

#pragma once

#include <stdint.h>

#include "firmware/crypto/mceliece/parameters.h"

// Kernel: the ciphertext (I | T) e, where the public key is T. `error` is aligned to four bytes.
void mceliece_syndrome(uint8_t ciphertext[MCELIECE_CIPHERTEXT_BYTES],
                       const uint8_t public_key[MCELIECE_PUBLIC_KEY_BYTES],
                       const uint8_t error[MCELIECE_VECTOR_BYTES]);

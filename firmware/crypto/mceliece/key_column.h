#pragma once

#include <stddef.h>
#include <stdint.h>

#include "firmware/crypto/mceliece/parameters.h"

// Gathers one column of the public key, a bit at a time. Its padding bits are zero.
void mceliece_key_column(uint8_t column[MCELIECE_CIPHERTEXT_BYTES],
                         const uint8_t public_key[MCELIECE_PUBLIC_KEY_BYTES], size_t index);

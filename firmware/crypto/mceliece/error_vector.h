#pragma once

#include <stdint.h>

#include "firmware/crypto/mceliece/parameters.h"

// FixedWeight: a random vector with exactly t ones.
void mceliece_random_error(uint8_t error[MCELIECE_VECTOR_BYTES]);

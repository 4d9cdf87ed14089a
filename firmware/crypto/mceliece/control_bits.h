#pragma once

#include <stdint.h>

#include "firmware/crypto/mceliece/parameters.h"

// Kernel: the switch settings of the Benes network that applies `pi`. Of the many that would do,
// these are the ones in the designers' secret keys.
void mceliece_control_bits(uint8_t bits[MCELIECE_CONTROL_BYTES], const uint16_t pi[MCELIECE_Q]);

#pragma once

// The secret ordering of the field: a permutation pi, and the support that it selects.

#include <stdbool.h>

#include "firmware/crypto/mceliece/field.h"

// Makes pi[i] the index of the i-th smallest of q 32-bit keys. False if two keys are equal.
bool mceliece_permutation_from_keys(uint16_t pi[MCELIECE_Q], const uint8_t keys[4 * MCELIECE_Q]);

// Runs the Benes network on the identity.
void mceliece_permutation_from_control_bits(uint16_t pi[MCELIECE_Q],
                                            const uint8_t bits[MCELIECE_CONTROL_BYTES]);

void mceliece_support(gf support[MCELIECE_N], const uint16_t pi[MCELIECE_Q]);

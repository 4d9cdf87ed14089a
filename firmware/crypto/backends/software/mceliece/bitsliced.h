#pragma once

// GF(2^m), 32 elements at a time. Bit i of word k is bit k of element i.

#include "firmware/crypto/mceliece/field.h"

// The product may be the same as either factor.
void sliced_multiply(uint32_t product[MCELIECE_M], const uint32_t a[MCELIECE_M],
                     const uint32_t b[MCELIECE_M]);

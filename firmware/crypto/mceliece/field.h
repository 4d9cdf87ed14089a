#pragma once

// GF(2^m). Bit i of an element is its coefficient of z^i.

#include <stdint.h>

#include "firmware/crypto/bytes.h"
#include "firmware/crypto/mceliece/parameters.h"

typedef uint16_t gf;

enum { FIELD_POLYNOMIAL = MCELIECE_M == 12 ? 0x1009 : 0x201b };

static inline gf gf_load(const uint8_t* bytes) { return (gf)(load16(bytes) % MCELIECE_Q); }

gf gf_multiply(gf a, gf b);
gf gf_square(gf a);
gf gf_inverse(gf a);  // 0 gives 0.

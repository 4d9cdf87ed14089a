#pragma once

// GF(256), modulo z^8 + z^4 + z^3 + z^2 + 1. This is not the field of AES.

#include "firmware/crypto/hqc/hooks.h"

enum { GF256_POLYNOMIAL = 0x11d, GF256_Z = 2 };

uint8_t gf256_inverse(uint8_t a);  // 0 gives 0.

// Evaluates a polynomial whose constant term comes first.
uint8_t gf256_evaluate(const uint8_t* polynomial, size_t terms, uint8_t point);

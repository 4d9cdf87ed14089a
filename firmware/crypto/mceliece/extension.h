#pragma once

// GF(2^m)[y]/F(y). An element is t coefficients, of which the constant term comes first.

#include "firmware/crypto/mceliece/hooks.h"

// The terms of F(y) below y^t.
static const struct {
  uint8_t exponent;
  gf coefficient;
} modulus_terms[] = {MCELIECE_EXTENSION_TERMS};

enum { MODULUS_TERM_COUNT = sizeof modulus_terms / sizeof *modulus_terms };

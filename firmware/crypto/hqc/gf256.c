#include "firmware/crypto/hqc/gf256.h"

// The inverse is a^254, which is a^2 * a^4 * ... * a^128.
uint8_t gf256_inverse(uint8_t a) {
  uint8_t power = gf256_multiply(a, a);
  uint8_t inverse = power;
  for (unsigned exponent = 4; exponent <= 128; exponent *= 2) {
    power = gf256_multiply(power, power);
    inverse = gf256_multiply(inverse, power);
  }
  return inverse;
}

uint8_t gf256_evaluate(const uint8_t* polynomial, size_t terms, uint8_t point) {
  uint8_t value = polynomial[terms - 1];
  for (size_t i = terms - 1; i-- > 0;) value = gf256_multiply(value, point) ^ polynomial[i];
  return value;
}

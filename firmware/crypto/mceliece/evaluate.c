#include "firmware/crypto/mceliece/hooks.h"

// Horner's rule.
gf gf_evaluate(const gf polynomial[MCELIECE_T + 1], gf point) {
  gf value = polynomial[MCELIECE_T];
  for (size_t i = MCELIECE_T; i-- > 0;) value = gf_multiply(value, point) ^ polynomial[i];
  return value;
}

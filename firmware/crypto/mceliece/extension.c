#include "firmware/crypto/mceliece/extension.h"

#include "firmware/crypto/words.h"

enum { T = MCELIECE_T };

void mceliece_extension_multiply(gf out[T], const gf a[T], const gf b[T]) {
  gf product[2 * T - 1] = {0};
  for (size_t i = 0; i < T; ++i) {
    for (size_t j = 0; j < T; ++j) product[i + j] ^= gf_multiply(a[i], b[j]);
  }
  for (size_t i = 2 * T - 2; i >= T; --i) {
    for (size_t term = 0; term < MODULUS_TERM_COUNT; ++term) {
      product[i - T + modulus_terms[term].exponent] ^=
          gf_multiply(product[i], modulus_terms[term].coefficient);
    }
  }
  copy_by_words((uint8_t*)out, (const uint8_t*)product, T * sizeof *out);
}

// The product in GF(2^m)[y]/F(y), on a multiplier that makes four products in GF(2^m) at once. Each
// has a 32-bit lane, where it fits before it is reduced.

#include "firmware/crypto/mceliece/extension.h"

#include "firmware/crypto/backends/vector/common/assembly.h"
#include "firmware/crypto/words.h"

enum { T = MCELIECE_T, LANES = 4, PADDED_T = (T + LANES - 1) / LANES * LANES };

// In each lane of v2, replaces z^m by z^3 + 1 (m = 12) or by z^4 + z^3 + z + 1 (m = 13).
static inline void fold_lanes(void) {
  PQVP_VECTOR_ASM(
      "vsrl.vi v3, v2, %0\n"
      "vand.vx v2, v2, %1",
      "i"(MCELIECE_M), "r"(MCELIECE_Q - 1));
  // z^4 + z^3 + z + 1 is (z + 1)(z^3 + 1).
  if (MCELIECE_M == 13) {
    PQVP_VECTOR_ASM(
        "vsll.vi v4, v3, %0\n"
        "vxor.vv v3, v3, v4",
        "i"(1));
  }
  PQVP_VECTOR_ASM(
      "vxor.vv v2, v2, v3\n"
      "vsll.vi v3, v3, %0\n"
      "vxor.vv v2, v2, v3",
      "i"(3));
}

// Adds `factor` times each of four elements to four sums.
static inline void add_four_products(uint32_t sums[LANES], const uint32_t elements[LANES],
                                     gf factor) {
  // An integer product with a single bit has no carries.
  PQVP_VECTOR_ASM(
      "vle32.v v1, (%0)\n"
      "vmul.vx v2, v1, %1",
      "r"(elements), "r"(factor & 1U));
  for (unsigned bit = 1; bit < MCELIECE_M; ++bit) {
    PQVP_VECTOR_ASM(
        "vmul.vx v3, v1, %0\n"
        "vxor.vv v2, v2, v3",
        "r"(factor & 1U << bit));
  }
  fold_lanes();
  fold_lanes();
  PQVP_VECTOR_ASM(
      "vle32.v v1, (%0)\n"
      "vxor.vv v1, v1, v2\n"
      "vse32.v v1, (%0)",
      "r"(sums));
}

void mceliece_extension_multiply(gf out[T], const gf a[T], const gf b[T]) {
  uint32_t wide_b[PADDED_T];
  for (size_t j = 0; j < PADDED_T; ++j) wide_b[j] = j < T ? b[j] : 0;
  uint32_t product[T + PADDED_T];
  clear_words(product, T + PADDED_T);

  pqvp_vector_enable();
  PQVP_VECTOR_ASM("vsetivli zero, %0, e32, m1, ta, ma", "i"(LANES));
  for (size_t i = 0; i < T; ++i) {
    const gf factor = a[i];
    for (size_t j = 0; j < PADDED_T; j += LANES) {
      add_four_products(product + i + j, wide_b + j, factor);
    }
  }

  // Sums commute, so four coefficients can take each term together. No term is within four of y^t,
  // so none of the four changes another.
  for (size_t i = T + PADDED_T - LANES; i >= T; i -= LANES) {
    for (size_t term = 0; term < MODULUS_TERM_COUNT; ++term) {
      add_four_products(product + i - T + modulus_terms[term].exponent, product + i,
                        modulus_terms[term].coefficient);
    }
  }
  for (size_t i = 0; i < T; ++i) out[i] = (gf)product[i];
}

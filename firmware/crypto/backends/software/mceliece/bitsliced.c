#include "firmware/crypto/backends/software/mceliece/bitsliced_product.h"

void sliced_multiply(uint32_t product[MCELIECE_M], const uint32_t a[MCELIECE_M],
                     const uint32_t b[MCELIECE_M]) {
  multiply_planes(product, a, b);
}

void sliced_square_lanes(sliced_gf square, const sliced_gf a, uint32_t lanes) {
  uint32_t wide[2 * MCELIECE_M - 1];
  UNROLLED_FOR(k, 2 * MCELIECE_M - 1) wide[k] = k % 2 == 0 ? a[k / 2] & lanes : 0;
  reduce_planes(wide, MCELIECE_M - 1);
  UNROLLED_FOR(k, MCELIECE_M) square[k] = wide[k];
}

// Transposes two 16 by 16 matrices of bits, one in each half of the words.
static void transpose_halves(uint32_t words[16]) {
  uint32_t rows[16];
  UNROLLED_FOR(i, 16) rows[i] = words[i];
  UNROLLED_FOR(bit, 4) {
    const int distance = 1 << bit;
    UNROLLED_FOR(i, 16) {
      if ((i & distance) == 0) exchange_lanes(&rows[i], &rows[i + distance], bit);
    }
  }
  UNROLLED_FOR(i, 16) words[i] = rows[i];
}

void sliced_from_elements(sliced_gf* sliced, const gf* elements, size_t count) {
  for (size_t first = 0; first < count; first += 32, ++sliced) {
    uint32_t words[16];
    for (size_t i = first; i < first + 16; ++i) {
      words[i - first] = (i < count ? elements[i] : 0) | (i + 16 < count ? elements[i + 16] : 0U)
                                                             << 16;
    }
    transpose_halves(words);
    UNROLLED_FOR(k, MCELIECE_M) sliced[0][k] = words[k];
  }
}

void sliced_to_elements(gf* elements, const sliced_gf* sliced, size_t count) {
  for (size_t first = 0; first < count; first += 32, ++sliced) {
    uint32_t words[16];
    UNROLLED_FOR(k, 16) words[k] = k < MCELIECE_M ? sliced[0][k] : 0;
    transpose_halves(words);
    for (size_t i = first; i < first + 16 && i < count; ++i) {
      elements[i] = (gf)words[i - first];
      if (i + 16 < count) elements[i + 16] = (gf)(words[i - first] >> 16);
    }
  }
}

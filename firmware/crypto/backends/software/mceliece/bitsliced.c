#include "firmware/crypto/backends/software/mceliece/bitsliced_product.h"

void sliced_multiply(uint32_t product[MCELIECE_M], const uint32_t a[MCELIECE_M],
                     const uint32_t b[MCELIECE_M]) {
  multiply_planes(product, a, b);
}

void sliced_square_lanes(sliced_gf square, const sliced_gf a, uint32_t lanes) {
  uint32_t wide[2 * MCELIECE_M - 1];
  FOR_PLANES(k, 2 * MCELIECE_M - 1) wide[k] = k % 2 == 0 ? a[k / 2] & lanes : 0;
  reduce_planes(wide, MCELIECE_M - 1);
  FOR_PLANES(k, MCELIECE_M) square[k] = wide[k];
}

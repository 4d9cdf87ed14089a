// The product in GF(256), on the RS-decoder unit.

#include <pqvp/tyrca.h>

#include "firmware/crypto/constant_time.h"
#include "firmware/crypto/hqc/gf256.h"

uint8_t gf256_multiply(uint8_t a, uint8_t b) {
  uint32_t product = tyrca_gf_clmul0(a, b);
  product ^= tyrca_gf_clmul1(a, b) << 2;
  product ^= tyrca_gf_clmul2(a, b) << 4;
  product ^= tyrca_gf_clmul3(a, b) << 6;
  // The unit leaves out the top bit of b.
  product ^= (uint32_t)a << 7 & mask_if_odd(b >> 7);

  product = tyrca_gf_reduce_high(product, GF256_POLYNOMIAL);
  product = tyrca_gf_reduce_middle(product, GF256_POLYNOMIAL);
  return (uint8_t)tyrca_gf_reduce_low(product, GF256_POLYNOMIAL);
}

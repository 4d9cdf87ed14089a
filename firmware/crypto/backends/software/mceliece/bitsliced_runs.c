#include "firmware/crypto/backends/software/mceliece/bitsliced_product.h"

void sliced_multiply_run(sliced_gf* products, const sliced_gf* a, const sliced_gf* b, size_t b_step,
                         size_t count) {
  for (const sliced_gf* end = a + count; a != end; ++a, ++products, b += b_step) {
    multiply_planes(*products, *a, *b);
  }
}

INLINE void butterfly(sliced_gf low, sliced_gf high, const sliced_gf twiddle) {
  sliced_gf sum;
  multiply_planes(sum, high, twiddle);
  UNROLLED_FOR(k, MCELIECE_M) {
    const uint32_t old_low = low[k], old_high = high[k];
    sum[k] ^= old_low;
    low[k] = sum[k];
    high[k] = sum[k] ^ old_high;
  }
}

INLINE void transposed_butterfly(sliced_gf low, sliced_gf high, const sliced_gf twiddle) {
  sliced_gf sum, product;
  UNROLLED_FOR(k, MCELIECE_M) sum[k] = low[k] ^ high[k];
  UNROLLED_FOR(k, MCELIECE_M) low[k] = sum[k];
  multiply_planes(product, low, twiddle);
  UNROLLED_FOR(k, MCELIECE_M) product[k] ^= high[k];
  UNROLLED_FOR(k, MCELIECE_M) high[k] = product[k];
}

INLINE void run_level(bool transposed, sliced_gf* values, size_t count, const sliced_gf* twiddles,
                      size_t half) {
  for (sliced_gf *low = values, *end = values + count; low != end; low += half) {
    for (const sliced_gf* twiddle = twiddles; twiddle != twiddles + half; ++twiddle, ++low) {
      if (transposed) {
        transposed_butterfly(*low, low[half], *twiddle);
      } else {
        butterfly(*low, low[half], *twiddle);
      }
    }
  }
}

void sliced_butterflies(sliced_gf* values, size_t count, const sliced_gf* twiddles, size_t half) {
  run_level(false, values, count, twiddles, half);
}

void sliced_transposed_butterflies(sliced_gf* values, size_t count, const sliced_gf* twiddles,
                                   size_t half) {
  run_level(true, values, count, twiddles, half);
}

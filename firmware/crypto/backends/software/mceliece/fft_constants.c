// Each depth of the FFT has a basis. It divides that by its last element, whose powers twist the
// polynomial to match. The sums of the others are the twiddles, and their images under x^2 + x are
// the basis of the next depth.

#include "firmware/crypto/backends/software/mceliece/bitsliced.h"
#include "firmware/crypto/backends/software/mceliece/decode_field.h"
#include "firmware/crypto/backends/software/mceliece/decode_inverse.h"
#include "firmware/crypto/backends/software/mceliece/fft.h"

enum { LANE_BITS = 5 };

static void make_twiddles(sliced_gf* twiddles, const uint32_t* basis, int dimension) {
  sliced_gf term, sum;
  sliced_fill(sum, 0);
  for (int bit = 0; bit < LANE_BITS; ++bit) {
    sliced_fill(term, basis[bit]);
    UNROLLED_FOR(k, MCELIECE_M) sum[k] ^= term[k] & lanes_with_bit(bit);
  }
  UNROLLED_FOR(k, MCELIECE_M) twiddles[0][k] = sum[k];
  for (int bit = LANE_BITS, made = 1; bit < dimension; ++bit, made *= 2) {
    sliced_fill(term, basis[bit]);
    for (int w = 0; w < made; ++w) {
      UNROLLED_FOR(k, MCELIECE_M) sum[k] = twiddles[w][k] ^ term[k];
      UNROLLED_FOR(k, MCELIECE_M) twiddles[made + w][k] = sum[k];
    }
  }
}

// Coefficient i is twisted by base^(i >> depth), which has a factor for each bit of i.
static void make_twists(sliced_gf twists[FFT_COEFFICIENT_WORDS], uint32_t base, int depth) {
  sliced_fill(twists[0], 1);
  for (int bit = depth; bit < LANE_BITS; ++bit, base = scalar_square(base)) {
    sliced_gf factor;
    sliced_fill(factor, base ^ 1);
    UNROLLED_FOR(k, MCELIECE_M) factor[k] &= lanes_with_bit(bit);
    factor[0] = ~factor[0];
    sliced_multiply(twists[0], twists[0], factor);
  }
  for (int bit = LANE_BITS, made = 1; bit < FFT_LEVELS; ++bit, made *= 2) {
    sliced_gf factor;
    sliced_fill(factor, bit < depth ? 1 : base);
    sliced_multiply_run(twists + made, twists, &factor, 0, made);
    if (bit >= depth) base = scalar_square(base);
  }
}

void fft_make_constants(struct fft_constants* constants) {
  uint32_t basis[MCELIECE_M];
  for (int bit = 0; bit < MCELIECE_M; ++bit) basis[bit] = MCELIECE_Q / 2 >> bit;

  for (int depth = 0; depth < FFT_LEVELS; ++depth) {
    const int last = MCELIECE_M - 1 - depth;
    if (depth > 0) {  // At depth 0 the last element is 1.
      make_twists(constants->twists[depth - 1], basis[last], depth);
      const uint32_t inverse = scalar_inverse(basis[last]);
      for (int bit = 0; bit < last; ++bit) basis[bit] = scalar_multiply(basis[bit], inverse);
    }
    make_twiddles(constants->twiddles + (FFT_WORDS / 2 >> depth), basis, last);
    for (int bit = 0; bit < last; ++bit) basis[bit] ^= scalar_square(basis[bit]);
  }
}

// Each depth writes f(x) as f0(x^2 + x) + x f1(x^2 + x), with the coefficients of f0 and f1
// interleaved. That ends in constants, from which butterflies build the values.

#include "firmware/crypto/backends/software/mceliece/fft.h"

#include "firmware/crypto/backends/software/mceliece/bitsliced.h"
#include "firmware/crypto/words.h"

enum {
  WORDS = FFT_COEFFICIENT_WORDS,
  USED_WORDS = MCELIECE_T / 32 + 1,  // What a polynomial of degree t fills.
  LANE_BITS = 5,
};

// In each block of four runs of 2^bit coefficients, adds run `from` to its neighbour `to`.
static inline __attribute__((always_inline)) void add_runs(uint32_t plane[WORDS], int bit, int to,
                                                           int from) {
  UNROLLED_FOR(w, WORDS) {
    if (bit >= LANE_BITS) {
      const int run = 1 << (bit - LANE_BITS);
      if (w / run % 4 == to) plane[w] ^= plane[w + (from - to) * run];
    } else if (bit == LANE_BITS - 1) {
      const uint32_t source = plane[w / 2 * 2 + from / 2];
      if (w % 2 == to / 2) plane[w] ^= from % 2 == 1 ? source >> 16 : source << 16;
    } else {
      const uint32_t odd = lanes_with_bit(bit), upper = lanes_with_bit(bit + 1);
      const uint32_t source =
          plane[w] & (from % 2 == 1 ? odd : ~odd) & (from >= 2 ? upper : ~upper);
      plane[w] ^= from > to ? source >> (1 << bit) : source << (1 << bit);
    }
  }
}

// The Taylor expansion at x^2 + x of 2^depth interleaved polynomials, or its transpose.
static inline __attribute__((always_inline)) void expand(sliced_gf coefficients[WORDS], int depth,
                                                         bool transposed) {
  for (int k = 0; k < MCELIECE_M; ++k) {
    uint32_t plane[WORDS];
    UNROLLED_FOR(w, WORDS) plane[w] = coefficients[w][k];
    UNROLLED_FOR(step, FFT_LEVELS - 1) {
      const int bit = transposed ? step : FFT_LEVELS - 2 - step;
      if (bit < depth) continue;
      add_runs(plane, bit, 2, transposed ? 1 : 3);
      add_runs(plane, bit, transposed ? 3 : 1, 2);
    }
    UNROLLED_FOR(w, WORDS) coefficients[w][k] = plane[w];
  }
}

// The word of values that starts as this coefficient.
static inline size_t word_of(size_t coefficient) {
  static const uint8_t reversed[16] = {0, 8, 4, 12, 2, 10, 6, 14, 1, 9, 5, 13, 3, 11, 7, 15};
  return (reversed[coefficient % 16] << 4 | reversed[coefficient / 16]) >> (8 - FFT_LEVELS);
}

void fft_evaluate(sliced_gf values[FFT_WORDS], const gf coefficients[MCELIECE_T],
                  const struct fft_constants* constants) {
  sliced_gf sliced[WORDS];
  clear_words((any_word*)sliced, sizeof sliced / 4);
  sliced_from_elements(sliced, coefficients, MCELIECE_T);
  sliced[MCELIECE_T / 32][0] |= 1U << MCELIECE_T % 32;
  for (int depth = 0; depth < FFT_LEVELS; ++depth) {
    if (depth > 0) sliced_multiply_run(sliced, sliced, constants->twists[depth - 1], 1, USED_WORDS);
    expand(sliced, depth, false);
  }

  // Only the first of the narrowest butterflies can have a high input. The others just copy.
  gf leaves[FFT_WORDS / 2 + 1];
  sliced_to_elements(leaves, sliced, FFT_WORDS / 2 + 1);
  for (size_t i = 0; i < FFT_WORDS / 2; ++i) {
    sliced_gf* pair = values + word_of(i);
    const uint32_t leaf = leaves[i];
    sliced_fill(pair[0], leaf);
    sliced_fill(pair[1], leaf);
  }
  sliced_fill(values[1], leaves[FFT_WORDS / 2]);
  sliced_butterflies(values, 2, constants->twiddles + 1, 1);
  for (size_t half = 2; half < FFT_WORDS; half *= 2) {
    sliced_butterflies(values, FFT_WORDS, constants->twiddles + half, half);
  }
}

void fft_power_sums(gf sums[2 * MCELIECE_T], sliced_gf values[FFT_WORDS],
                    const struct fft_constants* constants) {
  for (size_t half = FFT_WORDS / 2; half > 0; half /= 2) {
    sliced_transposed_butterflies(values, FFT_WORDS, constants->twiddles + half, half);
  }

  // Sum i depends only on leaves 0 to i, so the first 2t leaves are enough.
  gf leaves[2 * MCELIECE_T];
  for (size_t i = 0; i < 2 * MCELIECE_T; ++i) {
    leaves[i] = (gf)sliced_sum_of_lanes(values[word_of(i)]);
  }
  sliced_gf sliced[WORDS];
  clear_words((any_word*)sliced, sizeof sliced / 4);
  sliced_from_elements(sliced, leaves, 2 * MCELIECE_T);
  for (int depth = FFT_LEVELS - 1; depth >= 0; --depth) {
    expand(sliced, depth, true);
    if (depth > 0) sliced_multiply_run(sliced, sliced, constants->twists[depth - 1], 1, WORDS);
  }
  sliced_to_elements(sums, sliced, 2 * MCELIECE_T);
}

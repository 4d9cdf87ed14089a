#pragma once

// Gao and Mateer's additive FFT over the whole field, and its transpose. Lane l of word w belongs
// to the element whose bits are those of 32 w + l reversed.

#include "firmware/crypto/backends/software/mceliece/bitsliced.h"

enum {
  FFT_LEVELS = MCELIECE_M - 5,
  FFT_WORDS = 1 << FFT_LEVELS,  // Also the number of coefficients, which is at least 2t.
  FFT_COEFFICIENT_WORDS = FFT_WORDS / 32,
};

// These depend on the field alone.
struct fft_constants {
  sliced_gf twiddles[FFT_WORDS];  // Butterflies that span h words use h of these, from h on.
  sliced_gf twists[FFT_LEVELS - 1][FFT_COEFFICIENT_WORDS];  // For each depth but 0.
};

void fft_make_constants(struct fft_constants* constants);

// Evaluates the monic polynomial of degree t whose other coefficients are given.
void fft_evaluate(sliced_gf values[FFT_WORDS], const gf coefficients[MCELIECE_T],
                  const struct fft_constants* constants);

// Sum i is that of value(x) x^i over all x. Destroys the values.
void fft_power_sums(gf sums[2 * MCELIECE_T], sliced_gf values[FFT_WORDS],
                    const struct fft_constants* constants);

#pragma once

#include "firmware/crypto/backends/software/mceliece/fft.h"

// Evaluates 1 / g over the whole field, in the order of fft.h. At a root of g, the value is 1 and
// the bit of `defined` is clear.
void evaluate_reciprocal(sliced_gf values[FFT_WORDS], uint32_t defined[FFT_WORDS],
                         const gf g[MCELIECE_T + 1], const struct fft_constants* constants);

#pragma once

// Kernel: products of runs of bitsliced elements, where decoding spends most of its time.

#include "firmware/crypto/backends/software/mceliece/bitsliced.h"

// products[i] = a[i] b[i * b_step], where the step is 0 or 1. The products may replace `a`.
void sliced_multiply_run(sliced_gf* products, const sliced_gf* a, const sliced_gf* b, size_t b_step,
                         size_t count);

// In each block of 2 * half of the values, pairs low = block[j] with high = block[half + j], and
// does low += twiddles[j] high, and then high += low.
void sliced_butterflies(sliced_gf* values, size_t count, const sliced_gf* twiddles, size_t half);

// The same with low += high, and then high += twiddles[j] low.
void sliced_transposed_butterflies(sliced_gf* values, size_t count, const sliced_gf* twiddles,
                                   size_t half);

#include "firmware/crypto/backends/software/mceliece/reciprocal.h"

#include <string.h>

// The words that share one inversion. Their tree takes twice their memory.
#ifdef KEM_SMALL
enum { BATCH = 16 };
#else
enum { BATCH = FFT_WORDS };
#endif

// The power 2^m - 2.
static void invert_word(sliced_gf inverse, const sliced_gf a) {
  sliced_square_lanes(inverse, a, UINT32_MAX);
  for (int ones = 1; ones < MCELIECE_M - 1; ++ones) {
    sliced_multiply(inverse, inverse, a);
    sliced_square_lanes(inverse, inverse, UINT32_MAX);
  }
}

// Inverts the leaves of a tree of products with a single inversion, at its root. A level of n nodes
// starts at node n. The inverses of each level go to the start of `inverses`.
static void invert_leaves(sliced_gf inverses[BATCH], sliced_gf tree[2 * BATCH]) {
  for (size_t n = BATCH / 2; n > 0; n /= 2) {
    sliced_multiply_run(tree + n, tree + 2 * n, tree + 3 * n, 1, n);
  }
  invert_word(inverses[0], tree[1]);
  for (size_t n = 1; n < BATCH; n *= 2) {
    sliced_multiply_run(inverses + n, inverses, tree + 2 * n, 1, n);
    sliced_multiply_run(inverses, inverses, tree + 3 * n, 1, n);
  }
}

void evaluate_reciprocal(sliced_gf values[FFT_WORDS], uint32_t defined[FFT_WORDS],
                         const gf g[MCELIECE_T + 1], const struct fft_constants* constants) {
  const bool one_batch = FFT_WORDS / BATCH == 1;
  sliced_gf tree[2 * BATCH];
  sliced_gf* leaves = tree + BATCH;
  fft_evaluate(one_batch ? leaves : values, g, constants);
  for (size_t first = 0; first < FFT_WORDS; first += BATCH) {
    if (!one_batch) memcpy(leaves, values + first, BATCH * sizeof *leaves);
    for (size_t w = 0; w < BATCH; ++w) {
      const uint32_t lanes = nonzero_lanes(leaves[w]);
      leaves[w][0] |= ~lanes;
      defined[first + w] = lanes;
    }
    invert_leaves(values + first, tree);
  }
}

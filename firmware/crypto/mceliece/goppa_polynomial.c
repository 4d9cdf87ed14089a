#include <string.h>

#include "firmware/crypto/constant_time.h"
#include "firmware/crypto/mceliece/extension.h"
#include "firmware/crypto/mceliece/hooks.h"

enum { T = MCELIECE_T };

// One step of Gauss-Jordan elimination, on a system stored as columns[unknown][equation].
static bool eliminate_unknown(gf columns[T + 1][T], size_t pivot) {
  for (size_t row = pivot + 1; row < T; ++row) {
    const gf still_zero = (gf)mask_if_zero(columns[pivot][pivot]);
    for (size_t c = pivot; c <= T; ++c) columns[c][pivot] ^= columns[c][row] & still_zero;
  }
  // Public: a singular system discards the attempt, and the next has an unrelated seed.
  if (declassify(mask_if_zero(columns[pivot][pivot]))) return false;

  const gf scale = gf_inverse(columns[pivot][pivot]);
  for (size_t c = pivot; c <= T; ++c) columns[c][pivot] = gf_multiply(columns[c][pivot], scale);

  for (size_t row = 0; row < T; ++row) {
    if (row == pivot) continue;
    const gf factor = columns[pivot][row];
    for (size_t c = pivot; c <= T; ++c) columns[c][row] ^= gf_multiply(columns[c][pivot], factor);
  }
  return true;
}

// Solves g[0] + g[1] beta + ... + g[t-1] beta^(t-1) = beta^t.
bool mceliece_goppa_polynomial(gf g[MCELIECE_T + 1], const gf beta[MCELIECE_T]) {
  gf powers[T + 1][T];
  memset(powers[0], 0, sizeof powers[0]);
  powers[0][0] = 1;
  memcpy(powers[1], beta, sizeof powers[1]);
  for (size_t i = 2; i <= T; ++i) mceliece_extension_multiply(powers[i], powers[i - 1], beta);

  for (size_t pivot = 0; pivot < T; ++pivot) {
    if (!eliminate_unknown(powers, pivot)) return false;
  }
  memcpy(g, powers[T], sizeof powers[T]);
  g[T] = 1;
  return true;
}

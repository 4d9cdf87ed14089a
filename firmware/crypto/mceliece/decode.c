// The regions are the steps that Nugier and Migliore list, under their names, and the check.

#include <string.h>

#include "firmware/crypto/constant_time.h"
#include "firmware/crypto/mceliece/hooks.h"
#include "firmware/crypto/mceliece/support.h"

enum { T = MCELIECE_T, SYNDROMES = 2 * T };

// Syndrome i is the sum over j of word[j] * support[j]^i / g(support[j])^2.
static void find_syndromes(gf syndromes[SYNDROMES], const uint8_t word[MCELIECE_VECTOR_BYTES],
                           const gf g[T + 1], const gf support[MCELIECE_N]) {
  memset(syndromes, 0, SYNDROMES * sizeof *syndromes);
  for (size_t j = 0; j < MCELIECE_N; ++j) {
    const gf bit = (gf)get_bit(word, j);
    gf term = gf_inverse(gf_square(gf_evaluate(g, support[j])));
    for (size_t i = 0; i < SYNDROMES; ++i) {
      syndromes[i] ^= gf_multiply(term, bit);
      term = gf_multiply(term, support[j]);
    }
  }
}

// Berlekamp-Massey. Terms past x^t are dropped: they arise only for words that fail the check.
static void find_locator(gf locator[T + 1], const gf syndromes[SYNDROMES]) {
  gf recurrence[T + 1] = {1};
  gf correction[T + 1] = {0, 1};
  gf correction_discrepancy = 1;
  uint32_t length = 0;

  for (uint32_t i = 0; i < SYNDROMES; ++i) {
    gf discrepancy = 0;
    for (size_t j = 0; j <= i && j <= T; ++j) {
      discrepancy ^= gf_multiply(recurrence[j], syndromes[i - j]);
    }
    const gf scale = gf_multiply(discrepancy, gf_inverse(correction_discrepancy));
    const uint32_t grows = mask_if_nonzero(discrepancy) & ~mask_if_less(i, 2 * length);

    gf shifted_in = 0;
    for (size_t j = 0; j <= T; ++j) {
      const gf kept = (gf)choose(grows, recurrence[j], correction[j]);
      recurrence[j] ^= gf_multiply(scale, correction[j]);
      correction[j] = shifted_in;
      shifted_in = kept;
    }
    correction_discrepancy = (gf)choose(grows, discrepancy, correction_discrepancy);
    length = choose(grows, i + 1 - length, length);
  }
  // Reversing at t rather than at the degree keeps the root of an error where the support is 0.
  for (size_t j = 0; j <= T; ++j) locator[j] = recurrence[T - j];
}

// Returns the weight of the error.
static uint32_t find_error(uint8_t error[MCELIECE_VECTOR_BYTES], const gf locator[T + 1],
                           const gf support[MCELIECE_N]) {
  uint32_t weight = 0;
  memset(error, 0, MCELIECE_VECTOR_BYTES);
  for (size_t j = 0; j < MCELIECE_N; ++j) {
    const uint32_t is_root = mask_if_zero(gf_evaluate(locator, support[j])) & 1;
    or_bit(error, j, is_root);
    weight += is_root;
  }
  return weight;
}

uint32_t mceliece_decode(uint8_t error[MCELIECE_VECTOR_BYTES],
                         const uint8_t ciphertext[MCELIECE_CIPHERTEXT_BYTES],
                         const gf g[MCELIECE_T + 1],
                         const uint8_t control_bits[MCELIECE_CONTROL_BYTES]) {
  PQVP_REGION_BEGIN("support_gen");
  uint16_t pi[MCELIECE_Q];
  gf support[MCELIECE_N];
  mceliece_permutation_from_control_bits(pi, control_bits);
  mceliece_support(support, pi);
  PQVP_REGION_END();

  PQVP_REGION_BEGIN("synd");
  uint8_t received[MCELIECE_VECTOR_BYTES] = {0};
  gf syndromes[SYNDROMES];
  memcpy(received, ciphertext, MCELIECE_CIPHERTEXT_BYTES);
  find_syndromes(syndromes, received, g, support);
  PQVP_REGION_END();

  PQVP_REGION_BEGIN("bm");
  gf locator[T + 1];
  find_locator(locator, syndromes);
  PQVP_REGION_END();

  PQVP_REGION_BEGIN("root");
  const uint32_t weight = find_error(error, locator, support);
  PQVP_REGION_END();

  // The weight alone is not enough: with t - 1 errors, a false root at 0 can make it t.
  PQVP_REGION_BEGIN("check");
  gf expected[SYNDROMES];
  find_syndromes(expected, error, g, support);
  const uint32_t same_syndromes =
      mask_if_bytes_equal((const uint8_t*)syndromes, (const uint8_t*)expected, sizeof expected);
  PQVP_REGION_END();
  return same_syndromes & mask_if_equal(weight, T);
}

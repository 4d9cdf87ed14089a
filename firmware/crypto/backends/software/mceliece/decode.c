// Decodes in the field's order, where FFTs give the syndromes and the roots. Only bits go through
// the Benes network, and the support is never built.

#include "firmware/crypto/backends/software/mceliece/benes.h"
#include "firmware/crypto/backends/software/mceliece/bitsliced.h"
#include "firmware/crypto/backends/software/mceliece/fft.h"
#include "firmware/crypto/backends/software/mceliece/reciprocal.h"
#include "firmware/crypto/mceliece/hooks.h"
#include "firmware/crypto/words.h"

enum { T = MCELIECE_T, WORDS = FFT_WORDS };

// Syndrome i is the sum of x^i / g(x)^2 over the x that are set in `received`. A damaged key may
// have a g with roots. Those are left out, and cleared in `usable`.
static void find_syndromes(gf syndromes[2 * T], uint32_t usable[WORDS],
                           const uint32_t received[WORDS], const gf g[T + 1],
                           const struct fft_constants* constants, sliced_gf values[WORDS]) {
  evaluate_reciprocal(values, usable, g, constants);
  for (size_t w = 0; w < WORDS; ++w) {
    sliced_square_lanes(values[w], values[w], received[w] & usable[w]);
  }
  fft_power_sums(syndromes, values, constants);
}

// Counts only the first n bits, which are the support's.
static uint32_t error_weight(const uint32_t bits[WORDS]) {
  uint32_t weight = 0;
  for (size_t w = 0; 32 * w < MCELIECE_N; ++w) {
    weight += count_ones(w < MCELIECE_N / 32 ? bits[w] : bits[w] % (1U << MCELIECE_N % 32));
  }
  return weight;
}

uint32_t mceliece_decode(uint8_t error[MCELIECE_VECTOR_BYTES],
                         const uint8_t ciphertext[MCELIECE_CIPHERTEXT_BYTES],
                         const gf g[MCELIECE_T + 1],
                         const uint8_t control_bits[MCELIECE_CONTROL_BYTES]) {
  PQVP_REGION_BEGIN("constants");
  struct fft_constants constants;
  fft_make_constants(&constants);
  PQVP_REGION_END();

  PQVP_REGION_BEGIN("benes");
  uint32_t bits[WORDS];
  clear_words(bits, WORDS);
  copy_by_words((uint8_t*)bits, ciphertext, MCELIECE_CIPHERTEXT_BYTES);
  benes_to_field_order(bits, control_bits);
  PQVP_REGION_END();

  PQVP_REGION_BEGIN("synd");
  sliced_gf values[WORDS];
  uint32_t usable[WORDS];
  gf syndromes[2 * T];
  find_syndromes(syndromes, usable, bits, g, &constants, values);
  PQVP_REGION_END();

  PQVP_REGION_BEGIN("bm");
  gf locator[T];
  const uint32_t length = mceliece_locator(locator, syndromes);
  PQVP_REGION_END();

  PQVP_REGION_BEGIN("root");
  fft_evaluate(values, locator, &constants);
  for (size_t w = 0; w < WORDS; ++w) bits[w] = usable[w] & ~nonzero_lanes(values[w]);
  PQVP_REGION_END();

  PQVP_REGION_BEGIN("benes");
  benes_to_support_order(bits, control_bits);
  copy_by_words(error, (const uint8_t*)bits, MCELIECE_VECTOR_BYTES);
  PQVP_REGION_END();

  // There is no need to encode again. If the shortest recurrence has length t and t roots x_j, the
  // syndromes are those of an error with nonzero values e_j there. So the sum s of
  // (received_j + e_j) / (x + x_j) is 0 modulo g^2, and so is s' + s^2. Then g divides its square
  // root, the sum of sqrt(e_j + e_j^2) / (x + x_j), whose numerator has a degree below t. That
  // leaves only e_j = 1.
  PQVP_REGION_BEGIN("check");
  const uint32_t accepted = mask_if_equal(length, T) & mask_if_equal(error_weight(bits), T);
  PQVP_REGION_END();
  return accepted;
}

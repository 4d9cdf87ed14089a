// A row of (I | T) is a sum of rows of the parity-check matrix, which a row of the left square's
// inverse selects. Those are bits of x^i / g(x), and any sum of the bits of y is the top bit of c y
// for some c. So the row is the top bit of f(x) / g(x), for a polynomial f of degree below t. One
// FFT evaluates that in the field's order, and the Benes network puts the bits in the support's.

#include "firmware/crypto/backends/software/mceliece/key_reader.h"

#include <string.h>

#include "firmware/crypto/backends/software/mceliece/benes.h"
#include "firmware/crypto/backends/software/mceliece/parity_columns.h"
#include "firmware/crypto/backends/software/mceliece/reciprocal.h"
#include "firmware/crypto/backends/software/mceliece/square_inverse.h"
#include "firmware/crypto/mceliece/keypair_steps.h"
#include "firmware/crypto/mceliece/support.h"
#include "firmware/crypto/mceliece/systematic_form.h"
#include "firmware/crypto/random.h"

enum { M = MCELIECE_M, T = MCELIECE_T, ROW_BYTES = MCELIECE_KEY_ROW_BYTES };

// What an attempt keeps of its expanded seed.
struct kept_secrets {
  uint8_t rejection_secret[MCELIECE_VECTOR_BYTES];
  uint8_t next_seed[SEED_BYTES];
};

// The functions with large frames are not inlined, so that they take turns on the stack.

static __attribute__((noinline)) bool choose_code(struct key_reader* reader,
                                                  struct kept_secrets* kept,
                                                  const uint8_t seed[SEED_BYTES]) {
  struct expanded_seed expanded;
  PQVP_REGION_BEGIN("sk_gen");
  const bool found = derive_secrets(&expanded, reader->g, seed);
  PQVP_REGION_END();
  memcpy(kept->rejection_secret, expanded.rejection_secret, MCELIECE_VECTOR_BYTES);
  memcpy(kept->next_seed, expanded.next_seed, SEED_BYTES);
  if (!found) return false;

  PQVP_REGION_BEGIN("pk_gen");
  PQVP_REGION_BEGIN("initialization");
  const bool distinct = mceliece_permutation_from_keys(reader->ordering.pi, expanded.sort_keys);
  PQVP_REGION_END();
  PQVP_REGION_END();
  return distinct;
}

static __attribute__((noinline)) bool find_inverse(struct key_reader* reader) {
  uint32_t square[SQUARE_ROWS][ROW_STRIDE];
  PQVP_REGION_BEGIN("pk_gen");
  const bool invertible = invert_square(reader->inverse, square, &reader->ordering, reader->g);
  PQVP_REGION_END();
  return invertible;
}

// The top bits of z^k y, for k from 0 on, are the digits of y over the field's polynomial.
static void divide_by_field_polynomial(sliced_gf y) {
  sliced_gf digits;
  UNROLLED_FOR(k, M) {
    digits[k] = y[M - 1 - k];
    UNROLLED_FOR(back, M) {
      if (back < k && (FIELD_POLYNOMIAL >> (M - 1 - back) & 1)) digits[k] ^= digits[k - 1 - back];
    }
  }
  UNROLLED_FOR(k, M) y[k] = digits[k];
}

static __attribute__((noinline)) void make_weights(struct key_reader* reader) {
  uint32_t defined[FFT_WORDS];  // Everywhere, because g is irreducible.
  PQVP_REGION_BEGIN("pk_gen");
  PQVP_REGION_BEGIN("inversion");
  fft_make_constants(&reader->constants);
  evaluate_reciprocal(reader->weights, defined, reader->g, &reader->constants);
  for (size_t w = 0; w < FFT_WORDS; ++w) divide_by_field_polynomial(reader->weights[w]);
  PQVP_REGION_END();
  PQVP_REGION_END();
}

enum kem_result key_reader_start(struct key_reader* reader, uint8_t* secret_key) {
  struct secret_key* key = (struct secret_key*)secret_key;
  if (!draw_random(key->seed, SEED_BYTES)) return KEM_NO_RANDOMNESS;
  struct kept_secrets kept;
  while (!choose_code(reader, &kept, key->seed) || !find_inverse(reader)) {
    memcpy(key->seed, kept.next_seed, SEED_BYTES);
  }
  complete_secret_key(key, &reader->ordering, reader->g, kept.rejection_secret);
  memcpy(reader->control_bits, key->control_bits, MCELIECE_CONTROL_BYTES);
  make_weights(reader);
  return KEM_DONE;
}

// Makes f + g, which is monic as the FFT needs. That adds 1 to f / g, which leaves its top bit.
static void find_numerator(gf numerator[T], const uint32_t selection[ROW_STRIDE], const gf g[T]) {
  for (size_t i = 0, first = PADDING; i < T; ++i, first += M) {
    const uint32_t* words = selection + first / 32;
    const uint32_t bits = words[0] >> first % 32 | words[1] << (31 - first % 32) << 1;
    uint32_t sum = g[i];
    // Bit b of y is the top bit of y times the field's polynomial without its b + 1 lowest terms.
    UNROLLED_FOR(b, M) sum ^= mask_if_odd(bits >> b) & FIELD_POLYNOMIAL >> (b + 1);
    numerator[i] = (gf)sum;
  }
}

static __attribute__((noinline)) void make_row(struct key_reader* reader, size_t row) {
  PQVP_REGION_BEGIN("pk_gen");
  PQVP_REGION_BEGIN("rows");
  gf numerator[T];
  find_numerator(numerator, reader->inverse[PADDING + row], reader->g);
  sliced_gf values[FFT_WORDS];
  fft_evaluate(values, numerator, &reader->constants);

  uint32_t bits[FFT_WORDS];
  for (size_t w = 0; w < FFT_WORDS; ++w) {
    uint32_t sum = 0;
    UNROLLED_FOR(k, M) sum ^= values[w][k] & reader->weights[w][k];
    bits[w] = sum;
  }
  benes_to_support_order(bits, reader->control_bits);
  mceliece_copy_tail(reader->row, (const uint8_t*)bits);
  PQVP_PUBLIC(reader->row, ROW_BYTES);  // The public key is no secret.
  PQVP_REGION_END();
  PQVP_REGION_END();
}

bool key_reader_read(struct key_reader* reader, uint8_t* out, size_t offset, size_t bytes) {
  bool made_row = false;
  while (bytes > 0) {
    const size_t column = offset % ROW_BYTES;
    const size_t taken = bytes < ROW_BYTES - column ? bytes : ROW_BYTES - column;
    if (column == 0) {
      make_row(reader, offset / ROW_BYTES);
      made_row = true;
    }
    memcpy(out, reader->row + column, taken);
    out += taken;
    offset += taken;
    bytes -= taken;
  }
  return made_row;
}

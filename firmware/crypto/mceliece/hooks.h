#pragma once

// What a back end may supply for Classic McEliece. Each `extern` declaration is a hook, and
// firmware/Images.cmake says which file supplies it in which image.
//
// Unless its comment says otherwise, a hook keeps these rules:
// - It is constant-time: no secret steers a branch, an address or a division. Counts, row and
//   column numbers and a `bool` result are public, and everything else is secret.
// - Its outputs do not overlap its inputs.
// - A `gf` is below q, and a polynomial starts with its constant term.

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

// These sort in place, smallest first. Every value is below 2^31 or 2^63. A back end's sort63 may
// assume the field ordering's q values, of which value i is a 32-bit key times 2^16, plus i.
extern void sort31(uint32_t* values, size_t count);
extern void sort63(uint64_t* values, size_t count);

#ifdef MCELIECE_SET  // The sorts are compiled once for all sets, and the rest for each.

#include "firmware/crypto/mceliece/field.h"
#include "firmware/crypto/mceliece/syndrome.h"
#include "firmware/crypto/scheme.h"

// ---- Key generation ----

// The whole operation, as scheme.h describes it. It marks the public key as public.
// NOLINTNEXTLINE(readability-redundant-declaration): this one makes it a hook.
extern enum kem_result scheme_keypair(uint8_t* public_key, uint8_t* secret_key);

// Finds the minimal polynomial g, with its leading 1, of `beta` in GF(2^m)[y]/F(y). Returns false
// if its degree is below t.
extern bool mceliece_goppa_polynomial(gf g[MCELIECE_T + 1], const gf beta[MCELIECE_T]);

// out = a b in GF(2^m)[y]/F(y).
extern void mceliece_extension_multiply(gf out[MCELIECE_T], const gf a[MCELIECE_T],
                                        const gf b[MCELIECE_T]);

// Evaluates a polynomial of degree t.
extern gf gf_evaluate(const gf polynomial[MCELIECE_T + 1], gf point);

// What the secret key needs from the making of the public key.
struct mceliece_ordering {
  uint16_t pi[MCELIECE_Q];
  uint64_t pivots;  // Where the last 32 pivots were found.
};

// Makes one attempt at the public key of `g`, with the field ordering that sorting `sort_keys`
// gives, and fills `ordering`. Returns false if two sort keys are equal or a pivot is missing.
extern bool mceliece_public_key(uint8_t public_key[MCELIECE_PUBLIC_KEY_BYTES],
                                struct mceliece_ordering* ordering, const gf g[MCELIECE_T + 1],
                                const uint8_t sort_keys[4 * MCELIECE_Q]);

// The storage of the parity-check matrix, which a back end may pad and place where it likes. Column
// j of a row is bit j % 32 of word j / 32. The matrix is cleared before the portable code uses it.
enum { MCELIECE_ROW_WORDS = (MCELIECE_N + 31) / 32 };
extern void mceliece_matrix_clear(void);
extern uint32_t* mceliece_matrix_row(size_t row);

// By row operations, turns that matrix's columns from `first` up to but not including `end` into
// those of the identity, as the earlier ones already are. Returns false if one has no pivot.
extern bool mceliece_eliminate(size_t first, size_t end);

// Sets the switches of the Benes network that applies the permutation `pi`. Many settings would do,
// but the known answers need the one that the designers' software finds.
extern void mceliece_control_bits(uint8_t bits[MCELIECE_CONTROL_BYTES],
                                  const uint16_t pi[MCELIECE_Q]);

// ---- Encapsulation and decapsulation ----

// FixedWeight: draws a vector with exactly t ones from draw_random, in the designers' order. Which
// candidates it rejects is public. If there is no randomness, it makes a vector of zeros.
extern void mceliece_random_error(uint8_t error[MCELIECE_VECTOR_BYTES]);

// The image's ways to compute the ciphertext. The first is the default, and NULL ends the list.
// Without MCELIECE_ALL_VARIANTS, it has only the default.
extern const struct mceliece_variant* const mceliece_variants[];

// Looks for the error vector of weight exactly t that gives `ciphertext`. Returns a secret mask:
// all ones if there is one, and otherwise zero, in which case `error` means nothing.
extern uint32_t mceliece_decode(uint8_t error[MCELIECE_VECTOR_BYTES],
                                const uint8_t ciphertext[MCELIECE_CIPHERTEXT_BYTES],
                                const gf g[MCELIECE_T + 1],
                                const uint8_t control_bits[MCELIECE_CONTROL_BYTES]);

// ---- Hooks that only the tuned back ends call. The defaults are those of `software`. ----

// As mceliece_public_key, but from the permutation already in `ordering`, which an f set changes.
extern bool mceliece_systemize(uint8_t public_key[MCELIECE_PUBLIC_KEY_BYTES],
                               struct mceliece_ordering* ordering, const gf g[MCELIECE_T + 1]);

// Matrices over GF(2), in blocks of 32 rows. Column j of a row is bit j % 32 of word j / 32.
enum {
  BLOCK_ROWS = 32,
  SQUARE_BLOCKS = (MCELIECE_ROWS + BLOCK_ROWS - 1) / BLOCK_ROWS,
  SQUARE_ROWS = SQUARE_BLOCKS * BLOCK_ROWS,
  ROW_STRIDE = SQUARE_BLOCKS + 1,  // The words of a row of the square, and of an f set's window.
};

// Adds left * right to one block, whose rows have `words` words. `right` has `blocks` blocks, at
// most SQUARE_BLOCKS, so a row of `left` has that many words. Either count may be zero. In all
// three matrices, rows start ROW_STRIDE words apart.
extern void add_block_product(uint32_t* sums, const uint32_t* left, const uint32_t* right,
                              size_t blocks, size_t words);

// Sorts each run of 2^run_bits words by itself, smallest first. Every word is below 2^31, and
// `run_bits` is 2 to m.
extern void sort_runs(uint32_t sorted[MCELIECE_Q], const uint32_t words[MCELIECE_Q],
                      unsigned run_bits);

// The steps of FixedWeight on positions below n. The first returns a secret that is nonzero if two
// positions are equal. The second makes the vector with ones at distinct positions.
enum { ERROR_WORDS = (MCELIECE_N + 31) / 32 };
extern uint32_t error_positions_repeat(const uint32_t positions[MCELIECE_T]);
extern void error_positions_set(uint32_t error[ERROR_WORDS], const uint32_t positions[MCELIECE_T]);

// The variant `blocked`, which skips the identity and loads the error once for a block of rows.
extern const struct mceliece_variant mceliece_blocked_variant;

// Berlekamp-Massey. Returns the length of the shortest recurrence of the syndromes if that is at
// most t, and else some greater number. The locator is the recurrence reversed at t, without its
// leading 1.
extern uint32_t mceliece_locator(gf locator[MCELIECE_T], const gf syndromes[2 * MCELIECE_T]);

// 32 elements of GF(2^m), bitsliced. Bit i of word k is bit k of element i.
typedef uint32_t sliced_gf[MCELIECE_M];

// products[i] = a[i] b[i * b_step], where the step is 0 or 1. The products may replace `a`.
extern void sliced_multiply_run(sliced_gf* products, const sliced_gf* a, const sliced_gf* b,
                                size_t b_step, size_t count);

// One level of the additive FFT, in place. In each block of 2 * half values, low = block[j] pairs
// with high = block[half + j]. The first does low += twiddles[j] high and then high += low. The
// second does low += high and then high += twiddles[j] low.
extern void sliced_butterflies(sliced_gf* values, size_t count, const sliced_gf* twiddles,
                               size_t half);
extern void sliced_transposed_butterflies(sliced_gf* values, size_t count,
                                          const sliced_gf* twiddles, size_t half);

#endif

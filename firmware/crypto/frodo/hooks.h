#pragma once

// What a back end may supply for FrodoKEM and eFrodoKEM. Each `extern` declaration is a hook, and
// firmware/Images.cmake says which file supplies it in which image.
//
// Unless its comment says otherwise, a hook keeps these rules:
// - It is constant-time: no secret steers a branch, an address or a division. Counts, row and
//   column numbers, the matrix A and its seed are public, and everything else is secret.
// - Its outputs do not overlap its inputs.
// - Entries may have any values, and arithmetic is modulo 2^16.

#include <stdbool.h>

#include "firmware/crypto/frodo/encoding.h"
#include "firmware/crypto/frodo/generate.h"

// ---- The encryption scheme, whose randomness comes from a seed ----

// The standard encodings.
struct frodo_public_key {
  uint8_t seed_a[FRODO_SEED_A_BYTES];
  uint8_t b[FRODO_PACKED_BYTES(FRODO_LONG_ENTRIES)];
};

struct frodo_secret_matrix {
  uint8_t s_transposed[sizeof(struct frodo_wide)];
};

struct frodo_ciphertext {
  uint8_t b[FRODO_PACKED_BYTES(FRODO_LONG_ENTRIES)];
  uint8_t c[FRODO_PACKED_BYTES(FRODO_SQUARE_ENTRIES)];
};

// B = A S + E. Completes a public key whose seed is set.
extern void frodo_pke_keypair(struct frodo_public_key* key, struct frodo_secret_matrix* secret,
                              const uint8_t* noise_seed, size_t seed_bytes);

// B' = S' A + E', and C = S' B + E'' + encode(message).
extern void frodo_pke_encrypt(struct frodo_ciphertext* ciphertext,
                              const uint8_t message[FRODO_SECRET_BYTES],
                              const struct frodo_public_key* key, const uint8_t* noise_seed,
                              size_t seed_bytes);

// Returns all ones if that would give `ciphertext`, and otherwise zero. Only small forms have it.
extern uint32_t frodo_pke_encrypts_to(const struct frodo_ciphertext* ciphertext,
                                      const uint8_t message[FRODO_SECRET_BYTES],
                                      const struct frodo_public_key* key, const uint8_t* noise_seed,
                                      size_t seed_bytes);

// message = decode(C - B' S).
extern void frodo_pke_decrypt(uint8_t message[FRODO_SECRET_BYTES],
                              const struct frodo_ciphertext* ciphertext,
                              const struct frodo_secret_matrix* secret);

// ---- The portable matrix products ----

// A product takes A eight rows at a time, and uses one other matrix throughout. A back end may keep
// that matrix in a memory of its own: frodo_hold returns the copy to work on, which is valid until
// the next call, and frodo_write_back stores the copy in the original.
extern struct frodo_wide* frodo_hold(struct frodo_wide* matrix);
extern void frodo_write_back(struct frodo_wide* matrix);

// sum += rows * transpose(held), where `sum` is 8 x 8.
extern void frodo_add_dot_products(uint16_t sum[FRODO_SQUARE_ENTRIES],
                                   const struct frodo_wide* rows, const struct frodo_wide* held);

// held += (eight columns of `factors`, from `column` on) * rows.
extern void frodo_add_scaled_rows(struct frodo_wide* held, const struct frodo_wide* factors,
                                  size_t column, const struct frodo_wide* rows);

// ---- Hooks that only the tuned back ends call. The defaults are those of `software`. ----

// sum += A S, and sum += S A. The entries of S are noise samples, and so are small. These also
// generate A, and mark their own regions.
extern void frodo_add_a_times_s(struct frodo_tall* sum, const uint8_t* seed_a,
                                const struct frodo_wide* s_transposed);
extern void frodo_add_s_times_a(struct frodo_wide* sum, const struct frodo_wide* s,
                                const uint8_t* seed_a);

// The defaults of those two go through A in batches of rows.
enum { FRODO_BATCH_ROWS = 64, FRODO_BATCH_STEP = 16, FRODO_SCRATCH_WORDS = 6 * FRODO_N };

struct frodo_batch {
  const uint8_t* seed_a;
  void* scratch;  // In A S only: words that frodo_add_batch_times_s may keep between batches.
  uint32_t first;
  uint32_t count;  // A multiple of FRODO_BATCH_STEP.
  uint16_t rows[FRODO_BATCH_ROWS][FRODO_N];
};

// Fills `rows` of a batch whose other fields are set. The batches come in order from row 0.
extern void frodo_generate_batch(struct frodo_batch* batch);

// Multiplies by a filled batch, and sets up the next unless that was the last. A generator whose
// tables are on its stack calls this, and so fills all the batches before it returns.
bool frodo_next_batch(struct frodo_batch* batch);

// These add one batch's share of A S and of S A. The batches of a product come in order from row 0,
// with the same S, and `sum` need only be right after the last.
extern void frodo_add_batch_times_s(struct frodo_tall* sum, const struct frodo_batch* batch,
                                    const struct frodo_wide* s_transposed);
extern void frodo_add_s_times_batch(struct frodo_wide* sum, const struct frodo_wide* s,
                                    const struct frodo_batch* batch);

// sum += left * right.
extern void frodo_add_wide_times_tall(struct frodo_square* sum, const struct frodo_wide* left,
                                      const struct frodo_tall* right);
extern void frodo_add_wide_times_transposed(struct frodo_square* sum, const struct frodo_wide* left,
                                            const struct frodo_wide* right_transposed);

// Turns random entries into noise samples, in place. `count` is a multiple of 8.
extern void frodo_shape_noise(uint16_t* entries, size_t count);

// As frodo_pack and frodo_unpack, for groups of eight entries, or FRODO_MODULUS_BITS bytes at any
// alignment. Unpacked entries are right modulo q, but need not be reduced.
enum { FRODO_GROUP_ENTRIES = 8 };
extern void frodo_pack_groups(uint8_t* bytes, const uint16_t* entries, size_t groups);
extern void frodo_unpack_groups(uint16_t* entries, const uint8_t* bytes, size_t groups);

#pragma once

// What a back end may supply for both versions of HQC. Each `extern` declaration is a hook, and
// firmware/Images.cmake says which file supplies it in which image.
//
// Unless its comment says otherwise, a hook keeps these rules:
// - It is constant-time: no secret steers a branch, an address or a division. Lengths, counts and
//   weights are public, and everything else is secret.
// - Its outputs do not overlap its inputs.
// - A weight is at most HQC_NOISE_WEIGHT, and a dense element is zero from bit n up.

#include <stddef.h>
#include <stdint.h>

// The product in the field of gf256.h.
extern uint8_t gf256_multiply(uint8_t a, uint8_t b);

// The carry-less product of two words, low word first. It is the leaf of the portable Karatsuba.
extern void hqc_word_product(uint64_t product[2], uint64_t a, uint64_t b);

#ifdef HQC_LEVEL  // Those two are compiled once for all sets, and the rest for each.

#include "firmware/crypto/hqc/ring.h"
#include "firmware/crypto/symmetric/sha3.h"

// ---- The encryption scheme, with its randomness already drawn ----

// Secrets arrive as positions, so that a back end need never make them dense.
struct hqc_noise {
  struct hqc_sparse r1;
  struct hqc_sparse r2;
  struct hqc_sparse e;
};

// The standard encoding. The salt belongs to the KEM, and no hook reads or writes it.
struct hqc_ciphertext {
  uint8_t u[HQC_RING_BYTES];
  uint8_t v[HQC_CODEWORD_BYTES];
  uint8_t salt[HQC_SALT_BYTES];
};

// The element h. A small form works in its place, which saves the room for another.
#ifdef KEM_SMALL
typedef struct hqc_dense hqc_uniform;
#else
typedef const struct hqc_dense hqc_uniform;
#endif

// s = x + h y.
extern void hqc_pke_public_key(uint8_t s[HQC_RING_BYTES], hqc_uniform* h,
                               const struct hqc_sparse* x, const struct hqc_sparse* y);

// u = r1 + h r2, and v = encode(message) + s r2 + e.
extern void hqc_pke_encrypt(struct hqc_ciphertext* ciphertext,
                            const uint8_t message[HQC_MESSAGE_BYTES], hqc_uniform* h,
                            const uint8_t s[HQC_RING_BYTES], const struct hqc_noise* noise);

// Returns all ones if that would give `ciphertext`, and otherwise zero. Only small forms have it.
extern uint32_t hqc_pke_encrypts_to(const struct hqc_ciphertext* ciphertext,
                                    const uint8_t message[HQC_MESSAGE_BYTES], hqc_uniform* h,
                                    const uint8_t s[HQC_RING_BYTES], const struct hqc_noise* noise);

// message = decode(v + u y).
extern void hqc_pke_decrypt(uint8_t message[HQC_MESSAGE_BYTES],
                            const struct hqc_ciphertext* ciphertext, const struct hqc_sparse* y);

// ---- Ring elements, modulo X^n - 1 ----

// Makes the element that has ones at exactly these positions.
extern void hqc_ring_from_sparse(struct hqc_dense* out, const struct hqc_sparse* sparse);

// out = a b, where `out` may be either input.
extern void hqc_ring_multiply(struct hqc_dense* out, const struct hqc_dense* a,
                              const struct hqc_dense* b);

// ---- Sampling. Each function must leave the stream where the portable one does. ----

// Starts the stream SHAKE256(seed || domain).
extern void hqc_stream_start(struct sponge* stream, const uint8_t* seed, size_t bytes,
                             uint8_t domain);

// Draws the public key's uniform element, from a stream of its own.
extern void hqc_sample_h(struct hqc_dense* h, const uint8_t* seed, size_t seed_bytes,
                         uint8_t domain);

// Round 4's vectors: each position is the remainder of a 32-bit word. The stream moves in steps of
// eight bytes, so an odd weight skips a word.
extern void hqc_sample_by_remainder(struct hqc_sparse* out, struct sponge* stream, size_t weight);

// The 2025 version's noise: each position is a 32-bit word scaled down.
extern void hqc_sample_by_scaling(struct hqc_sparse* out, struct sponge* stream, size_t weight);

// The 2025 version's keys, which are exactly uniform. Which candidates it rejects is public.
extern void hqc_sample_by_rejection(struct hqc_sparse* out, struct sponge* stream, size_t weight);

// ---- The outer code. A codeword is the parity bytes and then the message. ----

extern void hqc_reed_solomon_encode(uint8_t codeword[HQC_RS_BYTES],
                                    const uint8_t message[HQC_MESSAGE_BYTES]);

// Corrects up to half as many bytes as there are parity bytes. Past that, `message` means nothing.
extern void hqc_reed_solomon_decode(uint8_t message[HQC_MESSAGE_BYTES],
                                    const uint8_t received[HQC_RS_BYTES]);

// ---- Hooks that only the tuned back ends call. The defaults are those of `software`. ----

// sum += term.
extern void hqc_add_sparse(struct hqc_dense* sum, const struct hqc_sparse* term);

// Multiplies one or more elements in place, so that the factor is prepared only once.
extern void hqc_multiply_by_sparse(struct hqc_dense* elements, size_t count,
                                   const struct hqc_sparse* factor);

// The inner code, on all its blocks at once, which are the first bytes of a ring element. The
// decoder breaks ties as hqc_reed_muller_decode does.
extern void hqc_add_inner_codewords(struct hqc_dense* sum, const uint8_t outer[HQC_RS_BYTES]);
extern void hqc_decode_inner(uint8_t outer[HQC_RS_BYTES], const struct hqc_dense* received);

// Sorts in place, smallest first. Every key is below 2^31.
extern void hqc_sort(uint32_t* keys, size_t count);

// Returns all ones if `position` is in the list, which may be empty, and otherwise zero. All the
// numbers are below 2^31.
extern uint32_t hqc_mask_if_listed(uint32_t position, const uint32_t* list, size_t count);

// ---- A hook with no default, which only backends/karatsuba/hqc/product.c calls ----

// The carry-less product of two operands of LEAF_WORDS words (see leaf.h there), low word first.
extern void hqc_leaf_product(uint32_t* product, const uint32_t* a, const uint32_t* b);

#endif

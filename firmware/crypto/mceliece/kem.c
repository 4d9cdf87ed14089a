// Classic McEliece, round 4 (2022-10-23). Key generation is in keypair.c.
//
// The build defines MCELIECE_CONFIRMED as 1 for the `pc` and `pcf` sets, whose ciphertext ends in a
// hash of the error vector. All other files see only the syndrome, MCELIECE_CIPHERTEXT_BYTES long.

#include <string.h>

#include "firmware/crypto/constant_time.h"
#include "firmware/crypto/mceliece/hooks.h"
#include "firmware/crypto/mceliece/secret_key.h"
#include "firmware/crypto/mceliece/syndrome.h"
#include "firmware/crypto/random.h"
#include "firmware/crypto/scheme.h"
#include "firmware/crypto/symmetric/sha3.h"
#include "firmware/crypto/words.h"

enum {
  HASH_BYTES = 32,
  SESSION_KEY_BYTES = HASH_BYTES,
  CIPHERTEXT_BYTES = MCELIECE_CIPHERTEXT_BYTES + (MCELIECE_CONFIRMED ? HASH_BYTES : 0),
};

const struct kem_description kem = {
    .name = KEM_NAME,
    .public_key_bytes = MCELIECE_PUBLIC_KEY_BYTES,
    .secret_key_bytes = sizeof(struct secret_key),
    .ciphertext_bytes = CIPHERTEXT_BYTES,
    .shared_secret_bytes = SESSION_KEY_BYTES,
};

// A confirmation has no `ciphertext`.
static void hash(uint8_t* digest, uint8_t prefix, const uint8_t* vector,
                 const uint8_t* ciphertext) {
  PQVP_REGION_BEGIN("hash");
  struct sponge shake;
  shake256_start(&shake);
  sponge_absorb_byte(&shake, prefix);
  sponge_absorb(&shake, vector, MCELIECE_VECTOR_BYTES);
  if (!MCELIECE_CONFIRMED || ciphertext != NULL)
    sponge_absorb(&shake, ciphertext, CIPHERTEXT_BYTES);
  sponge_finish(&shake);
  sponge_squeeze(&shake, digest, HASH_BYTES);
  PQVP_REGION_END();
}

// `ciphertext` starts with the syndrome of `error`. This completes it, and derives the session key.
static inline void finish_encaps(uint8_t* ciphertext, uint8_t* session_key, const uint8_t* error) {
  if (MCELIECE_CONFIRMED) {
    hash(ciphertext + MCELIECE_CIPHERTEXT_BYTES, PREFIX_CONFIRMATION, error, NULL);
  }
  PQVP_PUBLIC(ciphertext, CIPHERTEXT_BYTES);  // The ciphertext is no secret.
  hash(session_key, PREFIX_ACCEPTED, error, ciphertext);
}

static inline uint32_t mask_if_confirmed(const uint8_t* ciphertext, const uint8_t* error) {
  uint8_t confirmation[HASH_BYTES];
  hash(confirmation, PREFIX_CONFIRMATION, error, NULL);
  return mask_if_bytes_equal(confirmation, ciphertext + MCELIECE_CIPHERTEXT_BYTES, HASH_BYTES);
}

// `error` is aligned to four bytes. Returns false if there was no randomness.
static inline bool draw_error(uint8_t* error) {
  mceliece_random_error(error);
  if (!RANDOMNESS_CAN_FAIL) return true;
  uint32_t ones = 0;
#pragma GCC unroll 4
  for (size_t i = 0; i < MCELIECE_VECTOR_BYTES / 4; ++i) ones |= ((const any_word*)error)[i];
  for (size_t i = MCELIECE_VECTOR_BYTES / 4 * 4; i < MCELIECE_VECTOR_BYTES; ++i) ones |= error[i];
  return declassify(mask_if_nonzero(ones));  // Public: every vector that was drawn has t ones.
}

static bool padding_is_zero(const uint8_t* string, size_t bits) {
  return bits % 8 == 0 || string[bits / 8] >> bits % 8 == 0;
}

static bool key_padding_is_zero(const uint8_t* public_key) {
  for (size_t row = 0; row < MCELIECE_ROWS; ++row) {
    if (!padding_is_zero(public_key + row * MCELIECE_KEY_ROW_BYTES, MCELIECE_K)) return false;
  }
  return true;
}

#ifdef KEM_PREFIX
static const size_t chosen_variant = 0;  // A library has only its default.
#else
static size_t chosen_variant;

const char* kem_variant_name(size_t index) {
  for (size_t i = 0; mceliece_variants[i] != NULL; ++i) {
    if (i == index) return mceliece_variants[i]->name;
  }
  return NULL;
}

void kem_choose_variant(size_t index) { chosen_variant = index; }
#endif

static inline void prepare_key(const struct mceliece_variant* variant, const uint8_t* public_key) {
  if (variant->prepare_key != NULL) variant->prepare_key(public_key);
}

#ifdef KEM_NIST_API
void scheme_prepare_key(const uint8_t* public_key) {
  prepare_key(mceliece_variants[chosen_variant], public_key);
}

bool scheme_draw_error(uint8_t* error) { return draw_error(error); }

void scheme_finish_encaps(uint8_t* ciphertext, uint8_t* shared_secret, const uint8_t* error) {
  finish_encaps(ciphertext, shared_secret, error);
}
#endif

enum kem_result scheme_encaps(uint8_t* ciphertext, uint8_t* shared_secret,
                              const uint8_t* public_key) {
  const struct mceliece_variant* variant = mceliece_variants[chosen_variant];
#ifndef KEM_NIST_API
  prepare_key(variant, public_key);
#endif

  OPERATION_BEGIN("encaps");
  // The designers' software draws the error even for a key that it then refuses.
  _Alignas(4) uint8_t error[MCELIECE_VECTOR_BYTES];
  if (!draw_error(error)) return KEM_NO_RANDOMNESS;

  const bool well_formed = key_padding_is_zero(public_key);
  if (well_formed) {
    PQVP_REGION_BEGIN("syndrome");
    variant->syndrome(ciphertext, public_key, error);
    PQVP_REGION_END();
    finish_encaps(ciphertext, shared_secret, error);
  } else {
    memset(ciphertext, 0, CIPHERTEXT_BYTES);
    memset(shared_secret, 0, SESSION_KEY_BYTES);
  }
  OPERATION_END();
  return well_formed ? KEM_DONE : KEM_MALFORMED;
}

static void decapsulate(uint8_t* session_key, const uint8_t* ciphertext,
                        const struct secret_key* key) {
  gf g[MCELIECE_T + 1];
  load_elements(g, key->goppa_polynomial);
  g[MCELIECE_T] = 1;

  uint8_t vector[MCELIECE_VECTOR_BYTES];
  uint32_t accepted = mceliece_decode(vector, ciphertext, g, key->control_bits);
  if (MCELIECE_CONFIRMED) accepted &= mask_if_confirmed(ciphertext, vector);
  choose_bytes(vector, accepted, vector, key->rejection_secret, sizeof vector);
  const uint8_t prefix = (uint8_t)choose(accepted, PREFIX_ACCEPTED, PREFIX_REJECTED);
  hash(session_key, prefix, vector, ciphertext);
}

enum kem_result scheme_decaps(uint8_t* shared_secret, const uint8_t* ciphertext,
                              const uint8_t* secret_key) {
  OPERATION_BEGIN("decaps");
  PQVP_SECRET(secret_key, sizeof(struct secret_key));
  const bool well_formed = padding_is_zero(ciphertext, MCELIECE_ROWS);
  if (well_formed) {
    decapsulate(shared_secret, ciphertext, (const struct secret_key*)secret_key);
  } else {
    memset(shared_secret, 0xff, SESSION_KEY_BYTES);
  }
  OPERATION_END();
  return well_formed ? KEM_DONE : KEM_MALFORMED;
}

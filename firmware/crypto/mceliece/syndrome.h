#pragma once

// The ciphertext (I | T) e, where the public key is T, in the ways that Nugier and Migliore
// compare.

#include <stdint.h>

#include "firmware/crypto/mceliece/parameters.h"

// The variants that are not the default are for comparisons, and some need a copy of the key.
#if !defined(KEM_PREFIX) && !defined(KEM_SMALL) && !defined(PQVP_PLATFORM)
#define MCELIECE_ALL_VARIANTS
#endif

struct mceliece_variant {
  const char* name;

  // Null, or keeps the key in the form that `syndrome` then reads in place of `public_key`.
  void (*prepare_key)(const uint8_t* public_key);

  // `error` is aligned to four bytes.
  void (*syndrome)(uint8_t* ciphertext, const uint8_t* public_key, const uint8_t* error);
};

extern const struct mceliece_variant mceliece_reference_variant;
extern const struct mceliece_variant mceliece_no_identity_variant;
extern const struct mceliece_variant mceliece_transposed_variant;

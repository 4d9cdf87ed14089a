#pragma once

// The first and last steps of an attempt at a key pair, on either side of the public key.

#include <pqvp/hints.h>
#include <string.h>

#include "firmware/crypto/mceliece/hooks.h"
#include "firmware/crypto/mceliece/secret_key.h"

static inline bool derive_secrets(struct expanded_seed* expanded, gf g[MCELIECE_T + 1],
                                  const uint8_t seed[SEED_BYTES]) {
  PQVP_REGION_BEGIN("expansion");
  expand_seed((uint8_t*)expanded, sizeof *expanded, seed);
  PQVP_REGION_END();

  PQVP_REGION_BEGIN("polynomial");
  gf beta[MCELIECE_T];
  load_elements(beta, expanded->beta);
  const bool found = mceliece_goppa_polynomial(g, beta);
  PQVP_REGION_END();
  return found;
}

// Writes all of the key but its seed.
static inline void complete_secret_key(struct secret_key* key,
                                       const struct mceliece_ordering* ordering,
                                       const gf g[MCELIECE_T + 1],
                                       const uint8_t rejection_secret[MCELIECE_VECTOR_BYTES]) {
  PQVP_REGION_BEGIN("controlbits");
  mceliece_control_bits(key->control_bits, ordering->pi);
  PQVP_REGION_END();

  store64(key->pivots, ordering->pivots);
  for (size_t i = 0; i < MCELIECE_T; ++i) store16(key->goppa_polynomial + 2 * i, g[i]);
  memcpy(key->rejection_secret, rejection_secret, MCELIECE_VECTOR_BYTES);
}

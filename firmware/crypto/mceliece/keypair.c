#include <pqvp/hints.h>
#include <string.h>

#include "firmware/crypto/mceliece/hooks.h"
#include "firmware/crypto/mceliece/secret_key.h"
#include "firmware/crypto/random.h"
#include "firmware/crypto/scheme.h"

static bool derive_secrets(struct expanded_seed* expanded, gf g[MCELIECE_T + 1],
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

// Makes both keys from key->seed, or fails and replaces that seed with the next.
static bool attempt_keypair(uint8_t* public_key, struct secret_key* key) {
  struct expanded_seed expanded;
  gf g[MCELIECE_T + 1];
  struct mceliece_ordering ordering;

  PQVP_REGION_BEGIN("sk_gen");
  bool succeeded = derive_secrets(&expanded, g, key->seed);
  PQVP_REGION_END();
  if (succeeded) {
    PQVP_REGION_BEGIN("pk_gen");
    succeeded = mceliece_public_key(public_key, &ordering, g, expanded.sort_keys);
    PQVP_REGION_END();
  }
  if (!succeeded) {
    memcpy(key->seed, expanded.next_seed, SEED_BYTES);
    return false;
  }

  PQVP_REGION_BEGIN("controlbits");
  mceliece_control_bits(key->control_bits, ordering.pi);
  PQVP_REGION_END();

  store64(key->pivots, ordering.pivots);
  for (size_t i = 0; i < MCELIECE_T; ++i) store16(key->goppa_polynomial + 2 * i, g[i]);
  memcpy(key->rejection_secret, expanded.rejection_secret, MCELIECE_VECTOR_BYTES);
  return true;
}

enum kem_result scheme_keypair(uint8_t* public_key, uint8_t* secret_key) {
  OPERATION_BEGIN("keypair");
  struct secret_key* key = (struct secret_key*)secret_key;
  if (!draw_random(key->seed, SEED_BYTES)) return KEM_NO_RANDOMNESS;
  while (!attempt_keypair(public_key, key)) continue;
  PQVP_PUBLIC(public_key, MCELIECE_PUBLIC_KEY_BYTES);  // The public key is no secret.
  OPERATION_END();
  return KEM_DONE;
}

#include <pqvp/hints.h>
#include <string.h>

#include "firmware/crypto/mceliece/hooks.h"
#include "firmware/crypto/mceliece/keypair_steps.h"
#include "firmware/crypto/random.h"
#include "firmware/crypto/scheme.h"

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

  complete_secret_key(key, &ordering, g, expanded.rejection_secret);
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

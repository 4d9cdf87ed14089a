#include <pqvp/hints.h>
#include <string.h>

#include "firmware/crypto/backends/mckeycutter/mceliece/search.h"
#include "firmware/crypto/mceliece/hooks.h"
#include "firmware/crypto/random.h"
#include "firmware/crypto/scheme.h"

static void make_keys(uint8_t* public_key, uint8_t* secret_key, uint8_t seed[SEED_BYTES]) {
  struct secret_record record;
  if (!search_for_key(public_key, &record, seed)) return;
  PQVP_PUBLIC(public_key, MCELIECE_PUBLIC_KEY_BYTES);  // The public key is no secret.

  struct secret_key* key = (struct secret_key*)secret_key;
  memcpy(key->seed, record.seed, SEED_BYTES);
  store64(key->pivots, record.ordering.pivots);
  memcpy(key->goppa_polynomial, record.goppa_polynomial, sizeof key->goppa_polynomial);

  PQVP_REGION_BEGIN("controlbits");
  mceliece_control_bits(key->control_bits, record.ordering.pi);
  PQVP_REGION_END();

  PQVP_REGION_BEGIN("rejection_secret");
  expand_seed(key->rejection_secret, sizeof key->rejection_secret, record.seed);
  PQVP_REGION_END();
}

enum kem_result scheme_keypair(uint8_t* public_key, uint8_t* secret_key) {
  _Alignas(4) uint8_t seed[SEED_BYTES];
  if (!draw_random(seed, SEED_BYTES)) return KEM_NO_RANDOMNESS;
  make_keys(public_key, secret_key, seed);
  return KEM_DONE;  // The caller learns from end_jobs whether the block has refused one.
}

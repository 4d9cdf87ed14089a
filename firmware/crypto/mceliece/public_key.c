#include <pqvp/hints.h>

#include "firmware/crypto/mceliece/hooks.h"
#include "firmware/crypto/mceliece/public_key_steps.h"
#include "firmware/crypto/mceliece/support.h"

bool mceliece_public_key(uint8_t public_key[MCELIECE_PUBLIC_KEY_BYTES],
                         struct mceliece_ordering* ordering, const gf g[MCELIECE_T + 1],
                         const uint8_t sort_keys[4 * MCELIECE_Q]) {
  gf support[MCELIECE_N];
  gf terms[MCELIECE_N];

  PQVP_REGION_BEGIN("initialization");
  const bool distinct = mceliece_permutation_from_keys(ordering->pi, sort_keys);
  mceliece_support(support, ordering->pi);
  PQVP_REGION_END();
  if (!distinct) return false;

  return public_key_of_support(public_key, ordering, g, support, terms);
}

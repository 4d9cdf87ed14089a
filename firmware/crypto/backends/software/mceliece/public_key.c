#include <pqvp/hints.h>

#include "firmware/crypto/mceliece/hooks.h"
#include "firmware/crypto/mceliece/support.h"

bool mceliece_public_key(uint8_t public_key[MCELIECE_PUBLIC_KEY_BYTES],
                         struct mceliece_ordering* ordering, const gf g[MCELIECE_T + 1],
                         const uint8_t sort_keys[4 * MCELIECE_Q]) {
  PQVP_REGION_BEGIN("initialization");
  const bool distinct = mceliece_permutation_from_keys(ordering->pi, sort_keys);
  PQVP_REGION_END();
  return distinct && mceliece_systemize(public_key, ordering, g);
}

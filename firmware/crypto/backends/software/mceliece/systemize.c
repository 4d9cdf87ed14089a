#include "firmware/crypto/backends/software/mceliece/systemize.h"

#include "firmware/crypto/mceliece/public_key_steps.h"
#include "firmware/crypto/mceliece/support.h"

bool mceliece_systemize(uint8_t public_key[MCELIECE_PUBLIC_KEY_BYTES],
                        struct mceliece_ordering* ordering, const gf g[MCELIECE_T + 1]) {
  gf support[MCELIECE_N];
  gf terms[MCELIECE_N];
  mceliece_support(support, ordering->pi);
  return public_key_of_support(public_key, ordering, g, support, terms);
}

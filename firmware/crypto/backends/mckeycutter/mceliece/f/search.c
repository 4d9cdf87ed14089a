// The f sets: the block has no semi-systematic form, so it makes only the polynomial and the
// permutation, and mceliece_systemize makes the public key.

#include <pqvp/hints.h>
#include <string.h>

#include "firmware/crypto/backends/mckeycutter/mceliece/jobs.h"
#include "firmware/crypto/backends/mckeycutter/mceliece/search.h"
#include "firmware/crypto/mceliece/hooks.h"

static bool make_public_key(uint8_t* public_key, struct secret_record* record) {
  gf g[MCELIECE_T + 1];

  PQVP_REGION_BEGIN("initialization");
  load_elements(g, record->goppa_polynomial);
  g[MCELIECE_T] = 1;
  PQVP_REGION_END();
  return mceliece_systemize(public_key, &record->ordering, g);
}

bool search_for_key(uint8_t public_key[MCELIECE_PUBLIC_KEY_BYTES], struct secret_record* record,
                    uint8_t seed[SEED_BYTES]) {
  for (;;) {
    PQVP_REGION_BEGIN("sk_gen");
    const bool done = run_job(mckeycutter_secret_job(PARAMETER_SET, record, seed));
    PQVP_SECRET(record, sizeof *record);
    PQVP_REGION_END();
    if (!done) return false;

    PQVP_REGION_BEGIN("pk_gen");
    const bool succeeded = make_public_key(public_key, record);
    PQVP_REGION_END();
    if (succeeded) return true;

    // The next seed follows from the record's, since the block may have rejected some on the way.
    struct expanded_seed expanded;
    expand_seed((uint8_t*)&expanded, sizeof expanded, record->seed);
    memcpy(seed, expanded.next_seed, SEED_BYTES);
  }
}

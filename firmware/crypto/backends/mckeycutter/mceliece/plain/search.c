// The plain sets: one job makes all the attempts.

#include <pqvp/hints.h>

#include "firmware/crypto/backends/mckeycutter/mceliece/jobs.h"
#include "firmware/crypto/backends/mckeycutter/mceliece/search.h"

bool search_for_key(uint8_t public_key[MCELIECE_PUBLIC_KEY_BYTES], struct secret_record* record,
                    uint8_t seed[SEED_BYTES]) {
  PQVP_REGION_BEGIN("pk_gen");
  const bool done = run_job(mckeycutter_key_job(PARAMETER_SET, public_key, record, seed));
  PQVP_SECRET(record, sizeof *record);
  PQVP_REGION_END();
  record->ordering.pivots = UINT32_MAX;
  return done;
}

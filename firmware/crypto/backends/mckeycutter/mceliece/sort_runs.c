#include <pqvp/hints.h>

#include "firmware/crypto/backends/mckeycutter/mceliece/jobs.h"
#include "firmware/crypto/mceliece/hooks.h"

void sort_runs(uint32_t sorted[MCELIECE_Q], const uint32_t words[MCELIECE_Q], unsigned run_bits) {
  (void)run_job(mckeycutter_sort_job(sorted, words, MCELIECE_Q, run_bits));
  PQVP_SECRET(sorted, MCELIECE_Q * sizeof *sorted);
}

#pragma once

// The blocks that a back end uses. The build defines KEM_USES_NAME for each word of its BLOCKS,
// where `vlen128` stands for a vector unit whose VLEN is at least 128.

#include <stdbool.h>

#include "firmware/crypto/library/vectorising.h"
#include "firmware/crypto/scheme.h"

#ifdef KEM_USES_CACHE
#include "firmware/crypto/backends/cache/mceliece/wipe.h"
#include "firmware/crypto/mceliece/parameters.h"
#endif
#ifdef KEM_USES_CSRAM
#include "firmware/crypto/backends/csram/frodo/wipe.h"
#endif
#ifdef KEM_USES_MCKEYCUTTER
#include "firmware/crypto/backends/mckeycutter/mceliece/jobs.h"
#endif
#ifdef KEM_USES_TYRCA
#include "firmware/crypto/backends/tyrca/common/wipe.h"
#endif
#if defined(KEM_USES_VECTOR) || KEM_COMPILER_MAY_VECTORISE
#include <pqvp/vector.h>
#endif
#ifdef KEM_USES_VLEN128
#include "firmware/crypto/backends/vector/common/length.h"
#endif

static inline bool blocks_are_fit(void) {
#ifdef KEM_USES_VLEN128
  pqvp_vector_enable();
  return 8 * register_bytes() >= 128;
#else
  return true;
#endif
}

// These two enclose a key generation, and the second gives its result.
static inline void begin_key_generation(void) {
#ifdef KEM_USES_MCKEYCUTTER
  begin_jobs();
#endif
}

static inline enum kem_result end_key_generation(enum kem_result result) {
#ifdef KEM_USES_MCKEYCUTTER
  if (!end_jobs()) return KEM_UNFIT_HARDWARE;
#endif
  return result;
}

// Why the last call gave KEM_UNFIT_HARDWARE.
static inline const char* unfit_block(const char** cause) {
#ifdef KEM_USES_MCKEYCUTTER
  *cause = job_refusal() == MCKEYCUTTER_CAUSE_COMMAND
               ? "it has only its sorter (mckeycutter.sorter_only); use the back end `sorter`"
               : mckeycutter_cause_text(job_refusal());
  return "Mckeycutter refused a job";
#else
  *cause = "this image needs a vector.vlen of at least 128";
  return "the vector unit is too short";
#endif
}

// end_key_generation has wiped Mckeycutter. The cache is wiped with the stack.
static inline void wipe_blocks(void) {
#ifdef KEM_USES_CSRAM
  frodo_wipe_csram();
#endif
#ifdef KEM_USES_TYRCA
  wipe_tyrca();
#endif
#if defined(KEM_USES_VECTOR) || KEM_COMPILER_MAY_VECTORISE
  pqvp_vector_wipe();
#endif
}

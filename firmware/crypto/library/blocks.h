#pragma once

// The blocks that a back end uses. The build defines KEM_USES_NAME for each.

#include <stdbool.h>

#ifdef KEM_USES_CSRAM
#include "firmware/crypto/backends/csram/frodo/wipe.h"
#endif
#ifdef KEM_USES_TYRCA
#include "firmware/crypto/backends/tyrca/common/wipe.h"
#endif
#ifdef KEM_USES_VECTOR
#include <pqvp/vector.h>
#endif

static inline bool blocks_are_fit(void) { return true; }

// The cache is not here, because its only state is the RAM that it holds.
static inline void wipe_blocks(void) {
#ifdef KEM_USES_CSRAM
  frodo_wipe_csram();
#endif
#ifdef KEM_USES_TYRCA
  wipe_tyrca();
#endif
#ifdef KEM_USES_VECTOR
  pqvp_vector_wipe();
#endif
}

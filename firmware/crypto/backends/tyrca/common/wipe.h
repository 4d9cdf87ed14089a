#pragma once

#include <pqvp/tyrca.h>

#include "firmware/crypto/symmetric/hooks.h"

// Zeroes all of TYRCA's state. tyrca_wipe is quicker, but RTL from release 0.1.0 lacks it.
static inline void wipe_tyrca(void) {
  (void)tyrca_ring_low(0, 0);   // T and U.
  (void)tyrca_ring_high(0, 0);  // A and B.
#pragma GCC unroll 50
  for (uint32_t i = 0; i < KECCAK_WORDS; ++i) tyrca_keccak_write(i, 0);
}

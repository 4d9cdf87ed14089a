#pragma once

// What every function of the API does around a scheme's code.

#include <pqvp/kem.h>

#include "firmware/crypto/library/blocks.h"
#include "firmware/crypto/library/wipe_stack.h"
#include "firmware/crypto/scheme.h"

#ifdef KEM_USES_CACHE
// The cache wipes much quicker than the core, which takes just the part that may share a line with
// live frames. All that goes deeper than DEEPEST_FRAME is in or below a workspace, and those wipe
// themselves. A second pass over them would only evict the keys.
static inline __attribute__((always_inline)) void wipe_stack_and_cache(size_t bytes) {
  enum { BY_CORE = 512, DEEPEST_FRAME = 16 * MCELIECE_Q };
  uintptr_t sp;
  wipe_stack(BY_CORE);
  wipe_cache_latches();
  __asm__ volatile("mv %0, sp" : "=r"(sp) : : "memory");
  wipe_lines(sp - (bytes < DEEPEST_FRAME ? bytes : DEEPEST_FRAME), sp);
}
#endif

// Opens the call's region. The scheme's code may run only if this gives KEM_DONE.
static inline __attribute__((always_inline)) enum kem_result begin_call(const char* region) {
  PQVP_REGION_BEGIN(region);
  return blocks_are_fit() ? KEM_DONE : KEM_UNFIT_HARDWARE;
}

// Wipes what the call has left, closes its region, and gives the result for the application. It is
// inlined, so that the dead frames start right below sp.
static inline __attribute__((always_inline)) int end_call(enum kem_result result,
                                                          size_t stack_bytes) {
  wipe_blocks();
#ifdef KEM_USES_CACHE
  wipe_stack_and_cache(stack_bytes);
#else
  wipe_stack(stack_bytes);
#endif
  PQVP_REGION_END();
  switch (result) {
    case KEM_DONE: return PQVP_KEM_OK;
    case KEM_MALFORMED: return PQVP_KEM_MALFORMED;
    case KEM_NO_RANDOMNESS: return PQVP_KEM_NO_RANDOMNESS;
    case KEM_MISUSED: return PQVP_KEM_MISUSED;
    default: return PQVP_KEM_UNFIT_HARDWARE;
  }
}

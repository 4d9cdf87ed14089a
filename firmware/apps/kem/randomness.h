#pragma once

// Where a tuned image gets its randomness: from the test generator, unless it is told otherwise.

#include <pqvp/board.h>

// Only a build for a platform that has a TRNG has this as a macro.
#if defined(KEM_NIST_API) && defined(PQVP_TRNG_BASE)
#define KEM_DRAWS_FROM_TRNG

// From now on, pqvp_randombytes draws from the TRNG, through a DRBG.
void draw_from_trng(void);
#endif

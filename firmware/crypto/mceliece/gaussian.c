#include "firmware/crypto/mceliece/gaussian_loops.h"

static void prepare_row_updates(void) {}

// The designers loop over bytes, which GCC at -O3 turns into this loop over words. Writing it out
// keeps the baseline from depending on the vectoriser.
static void add_row_if(uint32_t mask, uint32_t* target, const uint32_t* source) {
  for (size_t i = 0; i < MCELIECE_ROW_WORDS; ++i) target[i] ^= source[i] & mask;
}

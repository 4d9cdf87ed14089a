#pragma once

#include <stdint.h>

#include "firmware/crypto/mceliece/parameters.h"

// Kernel: sorts each run of 2^run_bits words by itself, smallest first. Every word is below 2^31,
// and run_bits is 2 to m.
void sort_runs(uint32_t sorted[MCELIECE_Q], const uint32_t words[MCELIECE_Q], unsigned run_bits);

#pragma once

#include <stddef.h>
#include <stdint.h>

// Fills `out` from the TRNG, waiting for each word. Returns 0, or -1 with `out` cleared if the TRNG
// has failed.
int pqvp_trng_read(uint8_t* out, size_t bytes);

// The same for any TRNG of a platform that has several, by its PQVP_NAME_BASE.
int pqvp_trng_read_at(uintptr_t base, uint8_t* out, size_t bytes);

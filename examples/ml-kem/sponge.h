#pragma once

// The sponge of FIPS 202, whose state stays in TYRCA. So only one can be in use at a time, and
// tyrca_wipe() ends it. `rate` is in bytes, and a multiple of 4.

#include <stddef.h>
#include <stdint.h>

// Starts a sponge with a whole message. `suffix` has the domain's bits and the first bit of
// padding.
void sponge_absorb(size_t rate, uint8_t suffix, const uint8_t* in, size_t bytes);

// Each call starts a new block, so only the last may ask for a part of one.
void sponge_squeeze(size_t rate, uint8_t* out, size_t bytes);

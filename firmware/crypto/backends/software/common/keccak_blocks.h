#pragma once

// Kernel: runs of whole blocks through a sponge, during which a back end may keep the state in a
// place of its own. `rate` is 72, 136 or 168 bytes, and the blocks may have any alignment.

#include <stddef.h>

#include "firmware/crypto/symmetric/keccak.h"

enum { KECCAK_WORDS = 2 * KECCAK_LANES };

// Permutes, and then for each block adds it and permutes.
void keccak_absorb_blocks(uint64_t lanes[KECCAK_LANES], size_t rate, const uint8_t* in,
                          size_t blocks);

// For each block, permutes and copies it out.
void keccak_squeeze_blocks(uint64_t lanes[KECCAK_LANES], size_t rate, uint8_t* out, size_t blocks);

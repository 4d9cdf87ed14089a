#pragma once

// Keccak-f[1600] on the states of several rows at once. Each word of the states is a vector
// with an element for each row, and some lanes are complemented.

#include "firmware/crypto/backends/software/common/keccak_complement.h"
#include "firmware/crypto/backends/software/frodo/shake/row_input.h"

void frodo_permute_rows(void* states);

// Returns the mask to XOR with a word of the state when it is loaded or read out.
static inline uint32_t complement_of(size_t word) {
  return 0 - (KECCAK_COMPLEMENTED_LANES >> word / 2 & 1U);
}

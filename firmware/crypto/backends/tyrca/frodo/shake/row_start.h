#pragma once

#include <pqvp/tyrca.h>

#include "firmware/crypto/backends/software/frodo/shake/row_input.h"

// Leaves the Keccak unit one permutation before the row's first block.
static inline void start_row_in_unit(const struct row_head* head, uint32_t row) {
#pragma GCC unroll 50
  for (uint32_t word = 0; word < KECCAK_WORDS; ++word) {
    tyrca_keccak_write(word, row_input_word(head, row, word));
  }
}

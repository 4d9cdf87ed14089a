#pragma once

#include "firmware/crypto/backends/software/common/unaligned.h"
#include "firmware/crypto/backends/software/frodo/shake/row_input.h"

// Leaves the state one permutation before the row's first block.
static inline void start_row(uint64_t lanes[KECCAK_LANES], const struct row_head* head,
                             uint32_t row) {
#pragma GCC unroll 50
  for (size_t word = 0; word < KECCAK_WORDS; ++word) {
    store_word((uint8_t*)lanes + 4 * word, row_input_word(head, row, word));
  }
}

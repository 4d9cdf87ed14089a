#pragma once

// The first two rounds of AES for a block of A.
//
// A block is zero but for its row and column, which the first round sends to different columns of
// the state. So no S-box of the second round sees both, and the state after it is the sum of a part
// for the row and a part for the column.

#include "firmware/crypto/frodo/hooks.h"
#include "firmware/crypto/symmetric/aes128.h"

enum { FIRST_ROUNDS = 2, BLOCK_ENTRIES = 8, ROW_BLOCKS = FRODO_N / BLOCK_ENTRIES };

struct aes_state {
  uint32_t columns[AES_COLUMNS];
};

struct aes_state frodo_row_part(const struct aes128* aes, uint32_t row);
void frodo_some_column_parts(struct aes_state* parts, const struct aes128* aes,
                             uint32_t first_block, uint32_t blocks);

static inline void frodo_column_parts(struct aes_state parts[ROW_BLOCKS],
                                      const struct aes128* aes) {
  frodo_some_column_parts(parts, aes, 0, ROW_BLOCKS);
}

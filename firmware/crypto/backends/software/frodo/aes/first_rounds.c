#include "firmware/crypto/backends/software/frodo/aes/first_rounds.h"

static struct aes_state first_rounds(const struct aes128* aes, uint32_t first_column) {
  struct aes_state state = {{first_column}};
#pragma GCC unroll 4
  for (size_t c = 0; c < AES_COLUMNS; ++c) state.columns[c] ^= aes->round_keys[0][c];
  for (size_t round = 1; round <= FIRST_ROUNDS; ++round) {
    const struct aes_state before = state;
#pragma GCC unroll 4
    for (size_t c = 0; c < AES_COLUMNS; ++c) {
      state.columns[c] = aes->round_keys[round][c];
#pragma GCC unroll 4
      for (size_t r = 0; r < 4; ++r) {
        state.columns[c] ^= aes->tables[r][before.columns[(c + r) % AES_COLUMNS] >> 8 * r & 0xff];
      }
    }
  }
  return state;
}

struct aes_state frodo_row_part(const struct aes128* aes, uint32_t row) {
  return first_rounds(aes, row);
}

void frodo_some_column_parts(struct aes_state* parts, const struct aes128* aes,
                             uint32_t first_block, uint32_t blocks) {
  const struct aes_state origin = first_rounds(aes, 0);
  for (uint32_t block = 0; block < blocks; ++block) {
    parts[block] = first_rounds(aes, (first_block + block) * BLOCK_ENTRIES << 16);
    for (size_t c = 0; c < AES_COLUMNS; ++c) parts[block].columns[c] ^= origin.columns[c];
  }
}

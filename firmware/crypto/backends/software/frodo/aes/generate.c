// AES-128 with tables, at 15 instructions for a column of a round. Its key and blocks are public.
//
// Half a column is shifted to bits 2 to 17, and all bits above are set. One AND then makes the
// address for either of its bytes, the tables' base included. That puts the entries for odd bytes
// 1 KiB apart, with room for a version for each round and column that has the round key added.

#include "firmware/crypto/backends/software/common/unaligned.h"
#include "firmware/crypto/backends/software/frodo/aes/first_rounds.h"
#include "firmware/crypto/constant_time.h"

enum { LATER_ROUNDS = AES128_ROUNDS - FIRST_ROUNDS, EVEN_BYTE = 0xff << 2, ODD_BYTE = 0xff << 10 };

struct odd_entry {
  uint32_t keyed_row1[LATER_ROUNDS][AES_COLUMNS];
  uint32_t row3;
  uint32_t last_row3;
  uint32_t unused[256 - LATER_ROUNDS * AES_COLUMNS - 2];
};

// `odd` is the base, and is aligned to its size.
struct tables {
  uint32_t row0[256];
  uint32_t row2[256];
  struct odd_entry odd[256];
};

enum { BASE = offsetof(struct tables, odd), ALIGNMENT = sizeof(struct tables) - BASE };

static __attribute__((noinline)) void make_tables(struct tables* tables, const struct aes128* aes) {
  for (size_t byte = 0; byte < 256; ++byte) {
    struct odd_entry* odd = &tables->odd[byte];
    const uint32_t substituted = aes_sbox[byte];
    tables->row0[byte] = aes->tables[0][byte];
    tables->row2[byte] = aes->tables[2][byte];
    odd->row3 = aes->tables[3][byte];
    odd->last_row3 = substituted << 24;
    for (size_t round = 0; round < LATER_ROUNDS; ++round) {
      const uint32_t row1 = round == LATER_ROUNDS - 1 ? substituted << 8 : aes->tables[1][byte];
#pragma GCC unroll 4
      for (size_t c = 0; c < AES_COLUMNS; ++c) {
        odd->keyed_row1[round][c] = row1 ^ aes->round_keys[FIRST_ROUNDS + 1 + round][c];
      }
    }
  }
}

struct masks {
  uint32_t above;
  uint32_t even;
  uint32_t odd;
};

// Returns the tables, offset so that the entry that `address` selects is at index 0.
static inline const struct tables* seen_from(uint32_t address) {
  // NOLINTNEXTLINE(performance-no-int-to-ptr): the mask holds the base.
  return (const struct tables*)((const uint8_t*)address - BASE);
}

static inline __attribute__((always_inline)) struct aes_state later_round(struct aes_state state,
                                                                          size_t round,
                                                                          struct masks masks) {
  uint32_t low[AES_COLUMNS];
  uint32_t high[AES_COLUMNS];
#pragma GCC unroll 4
  for (size_t c = 0; c < AES_COLUMNS; ++c) {
    low[c] = state.columns[c] << 2 | masks.above;
    high[c] = state.columns[c] >> 14 | masks.above;
  }
#pragma GCC unroll 4
  for (size_t c = 0; c < AES_COLUMNS; ++c) {
    const uint32_t* row0 = seen_from(low[c] & masks.even)->row0;
    const struct odd_entry* row1 = seen_from(low[(c + 1) % AES_COLUMNS] & masks.odd)->odd;
    const uint32_t* row2 = seen_from(high[(c + 2) % AES_COLUMNS] & masks.even)->row2;
    const struct odd_entry* row3 = seen_from(high[(c + 3) % AES_COLUMNS] & masks.odd)->odd;
    // The last round does not mix, and an entry that does has the plain S-box among its bytes.
    state.columns[c] = row1->keyed_row1[round][c] ^
                       (round < LATER_ROUNDS - 1
                            ? *row0 ^ *row2 ^ row3->row3
                            : ((const uint8_t*)row0)[1] ^
                                  (uint32_t)((const uint8_t*)row2)[0] << 16 ^ row3->last_row3);
  }
  return state;
}

static __attribute__((noinline)) void fill_batch(struct frodo_batch* batch,
                                                 const struct tables* tables,
                                                 const struct aes128* aes,
                                                 const struct aes_state column_parts[ROW_BLOCKS]) {
  const uint32_t base = (uintptr_t)tables->odd;
  const struct masks masks = {value_barrier(0 - (uint32_t)ALIGNMENT),
                              value_barrier(base | EVEN_BYTE), value_barrier(base | ODD_BYTE)};
  for (uint32_t i = 0; i < batch->count; ++i) {
    const struct aes_state row_part = frodo_row_part(aes, batch->first + i);
    uint16_t* out = batch->rows[i];
    for (size_t block = 0; block < ROW_BLOCKS; ++block, out += BLOCK_ENTRIES) {
      struct aes_state state;
#pragma GCC unroll 4
      for (size_t c = 0; c < AES_COLUMNS; ++c) {
        state.columns[c] = column_parts[block].columns[c] ^ row_part.columns[c];
      }
#pragma GCC unroll 8
      for (size_t round = 0; round < LATER_ROUNDS; ++round)
        state = later_round(state, round, masks);
#pragma GCC unroll 4
      for (size_t c = 0; c < AES_COLUMNS; ++c) store_word(out + 2 * c, state.columns[c]);
    }
  }
}

void frodo_generate_batch(struct frodo_batch* batch) {
  uint8_t arena[sizeof(struct tables) + ALIGNMENT];
  struct tables* tables = (struct tables*)(arena + (0 - (uintptr_t)(arena + BASE)) % ALIGNMENT);
  struct aes128 aes;
  struct aes_state column_parts[ROW_BLOCKS];
  aes128_set_key(&aes, batch->seed_a);
  frodo_column_parts(column_parts, &aes);
  make_tables(tables, &aes);
  do {
    fill_batch(batch, tables, &aes, column_parts);
  } while (frodo_next_batch(batch));
}

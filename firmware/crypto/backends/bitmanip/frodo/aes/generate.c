// AES-128 with tables, at 14 instructions for a column of a round. Its key and blocks are public.
//
// The addresses are made as in software/frodo/aes/generate.c. But the state and the tables stay
// rotated left by two bits, so the low half of a column needs no shift and the high half only a
// rotation. The last round has tables of its own, which are not rotated.

#include "firmware/crypto/backends/bitmanip/common/instructions.h"
#include "firmware/crypto/backends/software/common/unaligned.h"
#include "firmware/crypto/backends/software/frodo/aes/first_rounds.h"
#include "firmware/crypto/constant_time.h"

enum {
  TURN = 2,
  MIXING_ROUNDS = AES128_ROUNDS - FIRST_ROUNDS - 1,
  PAGE_WORDS = 256,
  SPAN = PAGE_WORDS * PAGE_WORDS * 4,

  // Where the tables start, in words from a base that is aligned to SPAN. An even byte selects a
  // word of a page, and an odd byte selects a page.
  ROW0 = -2 * PAGE_WORDS,
  ROW2 = -PAGE_WORDS,
  LAST_ROW2 = 0,
  ROW3 = PAGE_WORDS,
  LAST_ROW3,
  KEYED_ROW1,  // One for each round and column, with the round key added.
};

struct schedule {
  struct aes128 cipher;
  struct aes_state turned_parts[ROW_BLOCKS];
  uint32_t* base;
};

static inline struct aes_state turned(struct aes_state state) {
#pragma GCC unroll 4
  for (size_t c = 0; c < AES_COLUMNS; ++c) state.columns[c] = rotate_left(state.columns[c], TURN);
  return state;
}

static void fill_entries(uint32_t* even, uint32_t* odd, const struct aes128* cipher, size_t byte) {
  const uint32_t substituted = aes_sbox[byte];
  const uint32_t row1 = cipher->tables[1][byte];
  even[ROW0] = rotate_left(cipher->tables[0][byte], TURN);
  even[ROW2] = rotate_left(cipher->tables[2][byte], TURN);
  even[LAST_ROW2] = substituted << 16;
  odd[ROW3] = rotate_left(cipher->tables[3][byte], TURN);
  odd[LAST_ROW3] = substituted << 24;
  uint32_t* keyed = odd + KEYED_ROW1;
  for (size_t round = FIRST_ROUNDS + 1; round <= AES128_ROUNDS; ++round) {
#pragma GCC unroll 4
    for (size_t c = 0; c < AES_COLUMNS; ++c) {
      const uint32_t key = cipher->round_keys[round][c];
      *keyed++ = round < AES128_ROUNDS ? rotate_left(row1 ^ key, TURN) : substituted << 8 ^ key;
    }
  }
}

static __attribute__((noinline)) void prepare(struct schedule* schedule, const uint8_t* seed) {
  struct aes_state* const parts = schedule->turned_parts;
  aes128_set_key(&schedule->cipher, seed);
  frodo_column_parts(parts, &schedule->cipher);
  for (size_t block = 0; block < ROW_BLOCKS; ++block) parts[block] = turned(parts[block]);
  uint32_t* const base = schedule->base;
  for (size_t byte = 0; byte < 256; ++byte) {
    fill_entries(base + byte, base + byte * PAGE_WORDS, &schedule->cipher, byte);
  }
}

struct selectors {
  uint32_t upper_bits;
  uint32_t word;
  uint32_t page;
};

static inline const uint32_t* select_entry(uint32_t half, uint32_t selector) {
  return (const uint32_t*)(half & selector);  // NOLINT(performance-no-int-to-ptr): it has the base.
}

static inline __attribute__((always_inline)) void apply_round(uint32_t columns[AES_COLUMNS],
                                                              size_t round, struct selectors by) {
  uint32_t halves[2][AES_COLUMNS];
#pragma GCC unroll 4
  for (size_t c = 0; c < AES_COLUMNS; ++c) {
    halves[0][c] = columns[c] | by.upper_bits;
    halves[1][c] = rotate_left(columns[c], 16) | by.upper_bits;
  }
#pragma GCC unroll 4
  for (size_t c = 0; c < AES_COLUMNS; ++c) {
    const uint32_t* entries[4];
#pragma GCC unroll 4
    for (size_t r = 0; r < 4; ++r) {
      entries[r] =
          select_entry(halves[r / 2][(c + r) % AES_COLUMNS], r % 2 == 0 ? by.word : by.page);
    }
    columns[c] = entries[1][KEYED_ROW1 + round * AES_COLUMNS + c];
    if (round < MIXING_ROUNDS) {
      columns[c] ^= entries[0][ROW0] ^ entries[2][ROW2] ^ entries[3][ROW3];
    } else {
      const uint8_t row0 = ((const uint8_t*)&entries[0][LAST_ROW2])[2];
      columns[c] ^= row0 ^ entries[2][LAST_ROW2] ^ entries[3][LAST_ROW3];
    }
  }
}

static __attribute__((noinline)) void encrypt_rows(struct frodo_batch* batch,
                                                   const struct schedule* schedule) {
  const uint32_t base = (uintptr_t)schedule->base;
  const struct aes_state* const parts = schedule->turned_parts;
  const struct selectors by = {value_barrier(0 - (uint32_t)SPAN),
                               value_barrier(base | 0xff << TURN),
                               value_barrier(base | 0xff00 << TURN)};
  uint16_t* out = batch->rows[0];
  for (uint32_t row = batch->first; row != batch->first + batch->count; ++row) {
    const struct aes_state row_part = turned(frodo_row_part(&schedule->cipher, row));
    for (const struct aes_state* part = parts; part != parts + ROW_BLOCKS; ++part) {
      uint32_t columns[AES_COLUMNS];
#pragma GCC unroll 4
      for (size_t c = 0; c < AES_COLUMNS; ++c) columns[c] = part->columns[c] ^ row_part.columns[c];
#pragma GCC unroll 8
      for (size_t round = 0; round <= MIXING_ROUNDS; ++round) apply_round(columns, round, by);
#pragma GCC unroll 4
      for (size_t c = 0; c < AES_COLUMNS; ++c, out += 2) store_word(out, columns[c]);
    }
  }
}

void frodo_generate_batch(struct frodo_batch* batch) {
  uint32_t memory[2 * SPAN / 4 - ROW0 + PAGE_WORDS];
  uint32_t* const lowest = memory - ROW0;
  struct schedule schedule;
  schedule.base = lowest + (0 - (uintptr_t)lowest) % SPAN / 4;
  prepare(&schedule, batch->seed_a);
  do {
    encrypt_rows(batch, &schedule);
  } while (frodo_next_batch(batch));
}

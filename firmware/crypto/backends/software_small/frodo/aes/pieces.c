// AES-128 with the usual 4 KiB of tables, which are on the stack because flash is slower.

#include "firmware/crypto/backends/software_small/frodo/pieces.h"

#include <pqvp/hints.h>
#include <stdbool.h>

#include "firmware/crypto/backends/software/common/unaligned.h"
#include "firmware/crypto/backends/software/frodo/aes/first_rounds.h"
#include "firmware/crypto/backends/software/frodo/multiply_add.h"

enum { STRIP_COLUMNS = 128, PIECE_COLUMNS = STRIP_COLUMNS / 2, TABLE_BYTES = 1024 };

_Static_assert((int)PIECE_COLUMNS <= PIECE_PITCH, "the rows of a piece do not overlap");

static inline uint32_t clipped(uint32_t column, uint32_t end) {
  return column < end ? column : end;
}

// Blocks can be made in any order, so a strip costs only the noise that is drawn again for it.
uint32_t frodo_strip_end(uint32_t first) { return clipped(first + STRIP_COLUMNS, FRODO_N); }

// The table entry for row `r` of a column. `middle` is the third table, from which a load's offset
// reaches all four.
static inline __attribute__((always_inline)) const uint8_t* entry_for(const uint8_t* middle,
                                                                      uint32_t column, size_t r) {
  const uint32_t offset = (r == 0 ? column << 2 : column >> (8 * r - 2)) & 0xff << 2;
  return (const uint8_t*)step_pointer(middle, offset) + ((ptrdiff_t)r - 2) * TABLE_BYTES;
}

static inline __attribute__((always_inline)) struct aes_state later_round(struct aes_state before,
                                                                          const uint8_t* middle,
                                                                          const uint32_t* key,
                                                                          bool last) {
  struct aes_state state;
#pragma GCC unroll 4
  for (size_t c = 0; c < AES_COLUMNS; ++c) {
    state.columns[c] = key[c];
#pragma GCC unroll 4
    for (size_t r = 0; r < 4; ++r) {
      const uint8_t* entry = entry_for(middle, before.columns[(c + r) % AES_COLUMNS], r);
      // The last round does not mix, and an entry has the plain S-box in the row after its own.
      state.columns[c] ^= last ? (uint32_t)entry[(r + 1) % 4] << 8 * r : *(const uint32_t*)entry;
    }
  }
  return state;
}

static __attribute__((noinline)) void encrypt_blocks(uint16_t* out, const struct aes128* aes,
                                                     const struct aes_state* row_part,
                                                     const struct aes_state* column_parts,
                                                     size_t blocks) {
  const uint8_t* middle = step_pointer(aes->tables, 2 * TABLE_BYTES);
  for (size_t block = 0; block < blocks; ++block, out += BLOCK_ENTRIES) {
    struct aes_state state;
#pragma GCC unroll 4
    for (size_t c = 0; c < AES_COLUMNS; ++c) {
      state.columns[c] = column_parts[block].columns[c] ^ row_part->columns[c];
    }
    // Hidden, or the compiler would copy all the round keys to its frame.
    const uint32_t(*keys)[AES_COLUMNS] = step_pointer(aes->round_keys, 0);
#pragma GCC unroll 8
    for (size_t round = FIRST_ROUNDS + 1; round <= AES128_ROUNDS; ++round) {
      state = later_round(state, middle, keys[round], round == AES128_ROUNDS);
    }
#pragma GCC unroll 4
    for (size_t c = 0; c < AES_COLUMNS; ++c) store_word(out + 2 * c, state.columns[c]);
  }
}

void frodo_walk_strip(const uint8_t seed[FRODO_SEED_A_BYTES], struct frodo_strip strip,
                      frodo_piece_user* use, void* context) {
  struct aes128 aes;
  const uint32_t blocks = (strip.end - strip.first) / BLOCK_ENTRIES;
  struct aes_state column_parts[blocks];
  PQVP_REGION_BEGIN("generate_a");
  aes128_set_key(&aes, seed);
  frodo_some_column_parts(column_parts, &aes, strip.first / BLOCK_ENTRIES, blocks);
  PQVP_REGION_END();

  for (uint32_t row = 0; row < FRODO_N; row += PIECE_ROWS) {
    struct aes_state row_parts[PIECE_ROWS];
    for (uint32_t column = strip.first; column < strip.end; column += PIECE_COLUMNS) {
      PQVP_REGION_BEGIN("generate_a");
      _Alignas(uint32_t) uint16_t entries[PIECE_ROWS * PIECE_PITCH];
      const uint32_t width = clipped(column + PIECE_COLUMNS, strip.end) - column;
#pragma GCC unroll 1
      for (uint32_t i = 0; i < PIECE_ROWS; ++i) {
        if (column == strip.first) row_parts[i] = frodo_row_part(&aes, row + i);
        encrypt_blocks(&entries[i * PIECE_PITCH], &aes, &row_parts[i],
                       &column_parts[(column - strip.first) / BLOCK_ENTRIES],
                       width / BLOCK_ENTRIES);
      }
      PQVP_REGION_END();
      use(context, &(struct frodo_piece){entries, row, column, width});
    }
  }
}

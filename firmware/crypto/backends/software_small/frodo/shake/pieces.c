// A piece is one block of each of eight rows, which is read where the permutation leaves it.

#include "firmware/crypto/backends/software_small/frodo/pieces.h"

#include <pqvp/hints.h>

#include "firmware/crypto/backends/software/frodo/shake/row_start.h"

enum { BLOCK_COLUMNS = 2 * RATE_WORDS };

// A row cannot be entered in the middle, so the first strip's blocks are made twice. With two
// strips, this split keeps that to under 40% more.
uint32_t frodo_strip_end(uint32_t first) {
  enum { SPLIT = FRODO_N * 2 / 5 / BLOCK_COLUMNS * BLOCK_COLUMNS };
  return first == 0 ? SPLIT - SPLIT % FRODO_GROUP_ENTRIES : FRODO_N;
}

static void start_rows(uint64_t states[PIECE_ROWS][KECCAK_LANES], const struct row_head* head,
                       uint32_t first) {
#pragma GCC unroll 1
  for (uint32_t i = 0; i < PIECE_ROWS; ++i) start_row(states[i], head, first + i);
}

void frodo_walk_strip(const uint8_t seed[FRODO_SEED_A_BYTES], struct frodo_strip strip,
                      frodo_piece_user* use, void* context) {
  const struct row_head head = row_head_of(seed);
  uint64_t states[PIECE_ROWS][KECCAK_LANES];
  for (uint32_t row = 0; row < FRODO_N; row += PIECE_ROWS) {
    for (uint32_t column = 0; column < strip.end; column += BLOCK_COLUMNS) {
      PQVP_REGION_BEGIN("generate_a");
      if (column == 0) start_rows(states, &head, row);
#pragma GCC unroll 1
      for (uint32_t i = 0; i < PIECE_ROWS; ++i) keccak_permute(states[i]);
      PQVP_REGION_END();

      const uint32_t first = column > strip.first ? column : strip.first;
      const uint32_t end = column + BLOCK_COLUMNS < strip.end ? column + BLOCK_COLUMNS : strip.end;
      if (first >= end) continue;
      const uint16_t* entries = (const uint16_t*)states + (first - column);
      use(context, &(struct frodo_piece){entries, row, first, end - first});
    }
  }
}

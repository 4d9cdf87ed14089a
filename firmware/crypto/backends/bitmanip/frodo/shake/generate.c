// A row's state starts out split, and is never joined but for its output.

#include "firmware/crypto/backends/bitmanip/common/interleaved.h"
#include "firmware/crypto/backends/software/frodo/shake/row_input.h"

enum { RATE_LANES = RATE_WORDS / 2, ROW_LANES = ROW_WORDS / 2 };

static void generate_row(uint8_t* out, const struct row_head* head, uint32_t row) {
  struct split_lane state[KECCAK_LANES];
#pragma GCC unroll 25
  for (size_t i = 0; i < KECCAK_LANES; ++i) {
    state[i] = split_words(row_input_word(head, row, 2 * i), row_input_word(head, row, 2 * i + 1));
  }
  for (size_t done = 0; done < ROW_LANES; done += RATE_LANES) {
    const size_t left = ROW_LANES - done;
    keccak_permute_split(state);
    keccak_join_lanes(out + done * sizeof *state, state, left < RATE_LANES ? left : RATE_LANES);
  }
}

void frodo_generate_batch(struct frodo_batch* batch) {
  const struct row_head head = row_head_of(batch->seed_a);
  for (uint32_t i = 0; i < batch->count; ++i)
    generate_row((uint8_t*)batch->rows[i], &head, batch->first + i);
}

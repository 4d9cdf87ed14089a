// Sixteen rows at a time, with their Keccak states in the C-SRAM.

#include <pqvp/csram.h>

#include "firmware/crypto/backends/software/common/unaligned.h"
#include "firmware/crypto/backends/software/frodo/shake/row_states.h"

enum { ROWS = FRODO_BATCH_STEP, LINE_WORDS = CSRAM_LINE_BYTES / 4, WORKING_LANES = 25 + 16 };

// permute_rows.S knows this layout.
static struct {
  uint32_t words[KECCAK_WORDS][ROWS];
  uint32_t powers_of_two[32][LINE_WORDS];
  uint64_t working[WORKING_LANES][ROWS];
} states PQVP_CSRAM_UNINITIALIZED;

static void make_powers_of_two(void) {
  for (uint32_t i = 0; i < 32; ++i)
    csram_broadcast32(csram_line_of(states.powers_of_two[i]), 1U << i);
}

static void start_rows(const struct row_head* head, uint32_t first) {
  for (uint32_t i = 0; i < ROWS; ++i) states.words[0][i] = row_input_word(head, first + i, 0);
  for (size_t word = 1; word < KECCAK_WORDS; ++word) {
    const uint32_t value = row_input_word(head, first, word) ^ complement_of(word);
    const uint32_t line = csram_line_of(states.words[word]);
#pragma GCC unroll 4
    for (uint32_t i = 0; i < ROWS / LINE_WORDS; ++i) csram_broadcast32(line + i, value);
  }
}

static inline __attribute__((always_inline)) void squeeze(uint16_t* out, size_t words) {
  frodo_permute_rows(&states);
  for (size_t i = 0; i < ROWS; ++i, out += FRODO_N) {
#pragma GCC unroll 21
    for (size_t word = 0; word < words; word += 2) {
      const uint32_t low = load_word(&states.words[word][i]);
      const uint32_t high = load_word(&states.words[word + 1][i]);
      store_word(out + 2 * word, low ^ complement_of(word));
      store_word(out + 2 * word + 2, high ^ complement_of(word));
    }
  }
}

void frodo_generate_batch(struct frodo_batch* batch) {
  const struct row_head head = row_head_of(batch->seed_a);
  if (batch->first == 0) make_powers_of_two();
  for (uint32_t i = 0; i < batch->count; i += ROWS) {
    start_rows(&head, batch->first + i);
    for (size_t block = 0; block < ROW_WORDS / RATE_WORDS; ++block) {
      squeeze(&batch->rows[i][2 * RATE_WORDS * block], RATE_WORDS);
    }
    const size_t tail = ROW_WORDS % RATE_WORDS;
    if (tail > 0) squeeze(&batch->rows[i][FRODO_N - 2 * tail], tail);
  }
}

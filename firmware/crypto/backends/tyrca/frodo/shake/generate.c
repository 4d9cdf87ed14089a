// A row's state is made in the Keccak unit and never leaves it.

#include "firmware/crypto/backends/software/common/unaligned.h"
#include "firmware/crypto/backends/tyrca/frodo/shake/row_start.h"

static inline __attribute__((always_inline)) void squeeze(uint16_t* out, uint32_t words) {
  tyrca_keccak_permute();
#pragma GCC unroll 42
  for (uint32_t word = 0; word < words; ++word) store_word(out + 2 * word, tyrca_keccak_read(word));
}

void frodo_generate_batch(struct frodo_batch* batch) {
  const struct row_head head = row_head_of(batch->seed_a);
  for (uint32_t i = 0; i < batch->count; ++i) {
    start_row_in_unit(&head, batch->first + i);
    uint16_t* out = batch->rows[i];
    for (size_t block = 0; block < ROW_WORDS / RATE_WORDS; ++block, out += 2 * RATE_WORDS) {
      squeeze(out, RATE_WORDS);
    }
    if (ROW_WORDS % RATE_WORDS > 0) squeeze(out, ROW_WORDS % RATE_WORDS);
  }
}

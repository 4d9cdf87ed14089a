#include "firmware/crypto/backends/software/common/byte_strings.h"
#include "firmware/crypto/backends/software/frodo/shake/row_start.h"

enum { RATE = 4 * RATE_WORDS, WHOLE_BLOCKS = ROW_WORDS / RATE_WORDS, TAIL = 4 * ROW_WORDS % RATE };

void frodo_generate_batch(struct frodo_batch* batch) {
  const struct row_head head = row_head_of(batch->seed_a);
  for (uint32_t i = 0; i < batch->count; ++i) {
    uint64_t lanes[KECCAK_LANES];
    start_row(lanes, &head, batch->first + i);
    uint8_t* row = (uint8_t*)batch->rows[i];
    keccak_squeeze_blocks(lanes, RATE, row, WHOLE_BLOCKS);
    if (TAIL > 0) {
      keccak_permute(lanes);
      copy_string(row + WHOLE_BLOCKS * RATE, (const uint8_t*)lanes, TAIL);
    }
  }
}

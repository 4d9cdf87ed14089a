#include "firmware/crypto/backends/vector/frodo/sums.h"

void frodo_add_batch_times_s(struct frodo_tall* sum, const struct frodo_batch* batch,
                             const struct frodo_wide* s_transposed) {
  pqvp_vector_enable();
  for (size_t i = 0, length; i < batch->count; i += length) {
    length = SET_VECTOR_LENGTH("e16, m2", batch->count - i);
    uint16_t* sums = &sum->entries[(batch->first + i) * FRODO_NBAR];
    MOVE_SUMS("vl", sums, 1, FRODO_NBAR);
    add_columns(s_transposed, batch->rows[i]);
    MOVE_SUMS("vs", sums, 1, FRODO_NBAR);
  }
}

void frodo_add_s_times_batch(struct frodo_wide* sum, const struct frodo_wide* s,
                             const struct frodo_batch* batch) {
  pqvp_vector_enable();
  for (size_t j = 0, length; j < FRODO_N; j += length) {
    length = SET_VECTOR_LENGTH("e16, m2", FRODO_N - j);
    MOVE_SUMS("vl", &sum->entries[j], FRODO_N, 1);
    add_rows(s, batch->first, batch->count, &batch->rows[0][j], FRODO_N);
    MOVE_SUMS("vs", &sum->entries[j], FRODO_N, 1);
  }
}

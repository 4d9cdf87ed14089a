// Every row of A needs all of one other matrix, so that stays in the C-SRAM for the whole product.

#include "firmware/crypto/backends/csram/frodo/rows.h"

void frodo_add_batch_times_s(struct frodo_tall* sum, const struct frodo_batch* batch,
                             const struct frodo_wide* s_transposed) {
  if (batch->first == 0) copy_matrix(&frodo_workspace.held, s_transposed);
  for (size_t i = 0; i < batch->count; ++i) {
    add_row_times_held(&sum->entries[(batch->first + i) * FRODO_NBAR], batch->rows[i]);
  }
}

void frodo_add_s_times_batch(struct frodo_wide* sum, const struct frodo_wide* s,
                             const struct frodo_batch* batch) {
  if (batch->first == 0) copy_matrix(&frodo_workspace.held, sum);
  for (size_t i = 0; i < batch->count; ++i) {
    add_scaled_row_to_held(s, batch->first + i, batch->rows[i]);
  }
  if (batch->first + batch->count == FRODO_N) copy_matrix(sum, &frodo_workspace.held);
}

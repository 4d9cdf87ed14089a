// A goes from the Keccak unit to the C-SRAM and never reaches RAM. Generating it is interleaved
// with the product, so all the time counts as `matrix_product`.

#include "firmware/crypto/backends/csram/frodo/rows.h"
#include "firmware/crypto/backends/tyrca/frodo/shake/row_start.h"

void frodo_add_a_times_s(struct frodo_tall* sum, const uint8_t* seed_a,
                         const struct frodo_wide* s_transposed) {
  PQVP_REGION_BEGIN("matrix_product");
  const struct row_head head = row_head_of(seed_a);
  copy_matrix(&frodo_workspace.held, s_transposed);
  for (uint32_t i = 0; i < FRODO_N; ++i) {
    start_row_in_unit(&head, i);
    add_row_times_held(&sum->entries[i * FRODO_NBAR], NULL);
  }
  PQVP_REGION_END();
}

void frodo_add_s_times_a(struct frodo_wide* sum, const struct frodo_wide* s,
                         const uint8_t* seed_a) {
  PQVP_REGION_BEGIN("matrix_product");
  const struct row_head head = row_head_of(seed_a);
  copy_matrix(&frodo_workspace.held, sum);
  for (uint32_t i = 0; i < FRODO_N; ++i) {
    start_row_in_unit(&head, i);
    add_scaled_row_to_held(s, i, NULL);
  }
  copy_matrix(sum, &frodo_workspace.held);
  PQVP_REGION_END();
}

#include "firmware/crypto/backends/csram/frodo/rows.h"

static void add_times_held(struct frodo_square* sum, const struct frodo_wide* left) {
  for (size_t i = 0; i < FRODO_NBAR; ++i) {
    add_row_times_held(&sum->entries[i * FRODO_NBAR], &left->entries[i * FRODO_N]);
  }
}

void frodo_add_wide_times_tall(struct frodo_square* sum, const struct frodo_wide* left,
                               const struct frodo_tall* right) {
  for (size_t j = 0; j < FRODO_N; ++j) {
#pragma GCC unroll 8
    for (size_t k = 0; k < FRODO_NBAR; ++k) {
      frodo_workspace.held.entries[k * FRODO_N + j] = right->entries[j * FRODO_NBAR + k];
    }
  }
  add_times_held(sum, left);
}

void frodo_add_wide_times_transposed(struct frodo_square* sum, const struct frodo_wide* left,
                                     const struct frodo_wide* right_transposed) {
  copy_matrix(&frodo_workspace.held, right_transposed);
  add_times_held(sum, left);
}

#include "firmware/crypto/backends/vector/frodo/sums.h"

void frodo_add_wide_times_tall(struct frodo_square* sum, const struct frodo_wide* left,
                               const struct frodo_tall* right) {
  pqvp_vector_enable();
  for (size_t k = 0, length; k < FRODO_NBAR; k += length) {
    length = SET_VECTOR_LENGTH("e16, m2", FRODO_NBAR - k);
    MOVE_SUMS("vl", &sum->entries[k], FRODO_NBAR, 1);
    add_rows(left, 0, FRODO_N, &right->entries[k], FRODO_NBAR);
    MOVE_SUMS("vs", &sum->entries[k], FRODO_NBAR, 1);
  }
}

void frodo_add_wide_times_transposed(struct frodo_square* sum, const struct frodo_wide* left,
                                     const struct frodo_wide* right_transposed) {
  pqvp_vector_enable();
  for (size_t k = 0, length; k < FRODO_NBAR; k += length) {
    length = SET_VECTOR_LENGTH("e16, m2", FRODO_NBAR - k);
    MOVE_SUMS("vl", &sum->entries[k], FRODO_NBAR, 1);
    add_columns(left, &right_transposed->entries[k * FRODO_N]);
    MOVE_SUMS("vs", &sum->entries[k], FRODO_NBAR, 1);
  }
}

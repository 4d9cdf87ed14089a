// A secret key may hold any entries, so these products cannot count on small samples.

#include "firmware/crypto/backends/software/frodo/tile.h"
#include "firmware/crypto/frodo/hooks.h"

void frodo_add_wide_times_tall(struct frodo_square* sum, const struct frodo_wide* left,
                               const struct frodo_tall* right) {
  add_product(
      sum->entries, left->entries, right, FRODO_N, FRODO_NBAR,
      (struct tile_layout){
          .sums = {FRODO_NBAR, 1}, .left_down = FRODO_N, .right = {FRODO_NBAR, 1}, .unrolled = 8});
}

void frodo_add_wide_times_transposed(struct frodo_square* sum, const struct frodo_wide* left,
                                     const struct frodo_wide* right_transposed) {
  add_product(
      sum->entries, left->entries, right_transposed, FRODO_N, FRODO_NBAR,
      (struct tile_layout){
          .sums = {FRODO_NBAR, 1}, .left_down = FRODO_N, .right = {1, FRODO_N}, .unrolled = 8});
}

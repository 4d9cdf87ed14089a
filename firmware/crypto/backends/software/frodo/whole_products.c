// A is never stored whole: a product generates a batch of its rows, and then multiplies by it.

#include <pqvp/hints.h>
#include <stdbool.h>

#include "firmware/crypto/frodo/hooks.h"

_Static_assert(FRODO_N % FRODO_BATCH_STEP == 0, "the last batch is whole steps too");

// Replaces a batch with the next, if there is one. The first follows an empty batch at row 0.
static bool advance(struct frodo_batch* batch, const uint8_t* seed_a) {
  batch->seed_a = seed_a;
  batch->first += batch->count;
  const uint32_t left = FRODO_N - batch->first;
  if (left == 0) return false;
  batch->count = left < FRODO_BATCH_ROWS ? left : FRODO_BATCH_ROWS;
  PQVP_REGION_BEGIN("generate_a");
  frodo_generate_batch(batch);
  PQVP_REGION_END();
  return true;
}

void frodo_add_a_times_s(struct frodo_tall* sum, const uint8_t* seed_a,
                         const struct frodo_wide* s_transposed) {
  struct frodo_batch batch;
  for (batch.first = batch.count = 0; advance(&batch, seed_a);) {
    PQVP_REGION_BEGIN("matrix_product");
    frodo_add_batch_times_s(sum, &batch, s_transposed);
    PQVP_REGION_END();
  }
}

void frodo_add_s_times_a(struct frodo_wide* sum, const struct frodo_wide* s,
                         const uint8_t* seed_a) {
  struct frodo_batch batch;
  for (batch.first = batch.count = 0; advance(&batch, seed_a);) {
    PQVP_REGION_BEGIN("matrix_product");
    frodo_add_s_times_batch(sum, s, &batch);
    PQVP_REGION_END();
  }
}

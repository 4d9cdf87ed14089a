// A is never stored whole: a product generates a batch of its rows, and then multiplies by it.

#include <pqvp/hints.h>

#include "firmware/crypto/frodo/hooks.h"

_Static_assert(FRODO_N % FRODO_BATCH_STEP == 0, "the last batch is whole steps too");

// Exactly one of the sums is set.
struct product {
  struct frodo_batch batch;
  struct frodo_tall* a_times_s;
  struct frodo_wide* s_times_a;
  const struct frodo_wide* s;
};

static void add_batch(const struct product* product) {
  PQVP_REGION_BEGIN("matrix_product");
  if (product->a_times_s != NULL) {
    frodo_add_batch_times_s(product->a_times_s, &product->batch, product->s);
  } else {
    frodo_add_s_times_batch(product->s_times_a, product->s, &product->batch);
  }
  PQVP_REGION_END();
}

// The batch is empty before the first and after the last. In between, "generate_a" is open.
bool frodo_next_batch(struct frodo_batch* batch) {
  if (batch->count > 0) {
    PQVP_REGION_END();
    add_batch((const struct product*)batch);
  }
  batch->first += batch->count;
  const uint32_t left = FRODO_N - batch->first;
  batch->count = left < FRODO_BATCH_ROWS ? left : FRODO_BATCH_ROWS;
  if (left == 0) return false;
  PQVP_REGION_BEGIN("generate_a");
  return true;
}

static void multiply(struct frodo_tall* a_times_s, struct frodo_wide* s_times_a,
                     const struct frodo_wide* s, const uint8_t* seed_a, void* scratch) {
  struct product product;  // An initialiser would clear all the rows.
  product.a_times_s = a_times_s;
  product.s_times_a = s_times_a;
  product.s = s;
  product.batch.seed_a = seed_a;
  product.batch.scratch = scratch;
  product.batch.first = product.batch.count = 0;
  while (frodo_next_batch(&product.batch)) frodo_generate_batch(&product.batch);
}

void frodo_add_a_times_s(struct frodo_tall* sum, const uint8_t* seed_a,
                         const struct frodo_wide* s_transposed) {
  uint32_t scratch[FRODO_SCRATCH_WORDS];
  multiply(sum, NULL, s_transposed, seed_a, scratch);
}

void frodo_add_s_times_a(struct frodo_wide* sum, const struct frodo_wide* s,
                         const uint8_t* seed_a) {
  multiply(NULL, sum, s, seed_a, NULL);
}

// The cache multiplies a whole row of T by the error, and the core sums the product's bytes.

#include <pqvp/cache.h>

#include "firmware/crypto/backends/cache_paper/slots.h"
#include "firmware/crypto/backends/cache_paper/syndromes.h"
#include "firmware/crypto/mceliece/systematic_form.h"

// The paper writes the product over the row. A slot of its own keeps the key fit for reuse.
enum { TAIL_SLOT, PRODUCT_SLOT, RESERVED_SLOTS };

static struct slots key_rows;

static void pad_key(const uint8_t* public_key) {
  PQVP_REGION_BEGIN("pad");
  key_rows = lay_out_slots(slot_size(MCELIECE_KEY_ROW_BYTES), MCELIECE_ROWS, RESERVED_SLOTS);
  for (size_t i = 0; i < MCELIECE_ROWS; ++i) {
    copy_by_words(data_slot(&key_rows, i), public_key + i * MCELIECE_KEY_ROW_BYTES,
                  MCELIECE_KEY_ROW_BYTES);
  }
  PQVP_REGION_END();
}

static void syndrome(uint8_t* ciphertext, const uint8_t* public_key, const uint8_t* error) {
  (void)public_key;
  const struct slots rows = key_rows;
  const size_t lines = divide_up(MCELIECE_KEY_ROW_BYTES, rows.line_bytes);
  uint8_t* tail = reserved_slot(&rows, TAIL_SLOT);
  uint8_t* product = __builtin_assume_aligned(reserved_slot(&rows, PRODUCT_SLOT), 4);

  mceliece_copy_head(ciphertext, error);
  mceliece_copy_tail(tail, error);
  for (size_t i = 0; i < MCELIECE_ROWS; ++i) {
    cache_and(product, data_slot(&rows, i), tail, lines);
    uint8_t sum = 0;
    for (size_t j = 0; j < MCELIECE_KEY_ROW_BYTES; ++j) sum ^= product[j];
    xor_bit(ciphertext, i, parity8(sum));
  }
}

const struct mceliece_variant mceliece_cache_variant = {"cache", pad_key, syndrome};

// Several columns of T lie side by side in a slot, each in a lane of whole lines. Every lane gets
// its own mask, and then one AND and one XOR serve them all. The core adds up the lanes at the end.

#include <pqvp/cache.h>

#include "firmware/crypto/backends/cache_paper/slots.h"
#include "firmware/crypto/backends/cache_paper/syndromes.h"
#include "firmware/crypto/mceliece/systematic_form.h"
#include "firmware/crypto/mceliece/transposed_key.h"

enum { MASK_SLOT, PRODUCT_SLOT, SUM_SLOT, RESERVED_SLOTS };

struct lanes {
  size_t count;
  size_t lines;  // The length of one lane.
  size_t bytes;
};

static struct slots key_groups;

CACHE_INLINE struct lanes lanes_of(size_t slot_bytes, size_t line_bytes) {
  const size_t lines = divide_up(MCELIECE_CIPHERTEXT_BYTES, line_bytes);
  return (struct lanes){slot_bytes / (lines * line_bytes), lines, lines * line_bytes};
}

static void transpose_and_pad_key(const uint8_t* public_key) {
  mceliece_transpose_key(public_key);

  PQVP_REGION_BEGIN("pad");
  const size_t slot_bytes = slot_size(MCELIECE_CIPHERTEXT_BYTES);
  const struct lanes lanes = lanes_of(slot_bytes, cache_line_bytes());
  key_groups = lay_out_slots(slot_bytes, divide_up(MCELIECE_K, lanes.count), RESERVED_SLOTS);
  for (size_t i = 0; i < MCELIECE_K; ++i) {
    uint8_t* group = data_slot(&key_groups, i / lanes.count);
    copy_by_words(group + i % lanes.count * lanes.bytes, mceliece_key_columns[i],
                  MCELIECE_CIPHERTEXT_BYTES);
  }
  PQVP_REGION_END();
}

CACHE_INLINE void add_columns(uint8_t* ciphertext, const uint8_t* error, struct lanes lanes) {
  const struct slots groups = key_groups;
  const size_t lines = lanes.count * lanes.lines;
  uint8_t* mask = reserved_slot(&groups, MASK_SLOT);
  uint8_t* product = reserved_slot(&groups, PRODUCT_SLOT);
  uint8_t* sum = reserved_slot(&groups, SUM_SLOT);

  cache_set(sum, 0, lines);
  for (size_t group = 0; group < divide_up(MCELIECE_K, lanes.count); ++group) {
    for (size_t lane = 0; lane < lanes.count; ++lane) {
      // The last group may have lanes to spare.
      const size_t column = group * lanes.count + lane;
      const uint32_t bit = column < MCELIECE_K ? get_bit(error, MCELIECE_ROWS + column) : 0;
      cache_set(mask + lane * lanes.bytes, bit, lanes.lines);
    }
    cache_and(product, mask, data_slot(&groups, group), lines);
    cache_xor(sum, sum, product, lines);
  }

  for (size_t lane = 0; lane < lanes.count; ++lane) {
    const uint8_t* part = sum + lane * lanes.bytes;
    for (size_t i = 0; i < MCELIECE_CIPHERTEXT_BYTES; ++i) ciphertext[i] ^= part[i];
  }
}

static void syndrome(uint8_t* ciphertext, const uint8_t* public_key, const uint8_t* error) {
  (void)public_key;
  mceliece_copy_head(ciphertext, error);
  const size_t paper_slot_bytes = PAPER_ROW_LINES * PAPER_LINE_BYTES;
  if (key_groups.bytes == paper_slot_bytes && key_groups.line_bytes == PAPER_LINE_BYTES) {
    add_columns(ciphertext, error, lanes_of(paper_slot_bytes, PAPER_LINE_BYTES));
  } else {
    add_columns(ciphertext, error, lanes_of(key_groups.bytes, key_groups.line_bytes));
  }
}

const struct mceliece_variant mceliece_transposed_cache_variant = {"transposed-cache",
                                                                   transpose_and_pad_key, syndrome};

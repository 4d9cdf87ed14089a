// A word of the key costs a load, an AND and an XOR. Rows may be misaligned, which the core allows.

#include "firmware/crypto/backends/software/mceliece/bitsliced.h"
#include "firmware/crypto/backends/software/mceliece/four_rows.h"
#include "firmware/crypto/mceliece/hooks.h"
#include "firmware/crypto/mceliece/systematic_form.h"

enum {
  ROW_BYTES = MCELIECE_KEY_ROW_BYTES,
  ROW_WORDS = ROW_BYTES / 4,
  SPARE_BYTES = ROW_BYTES % 4,
  GROUPS = 4,  // A group is four rows, which the 12-bit offsets from one pointer can reach.
  PASS_ROWS = 4 * GROUPS,
  STRIDE_WORDS = 12,
};

#define ADD_COLUMN(sums, groups, offset, error_word)                                      \
  do {                                                                                    \
    const uint32_t selected = (error_word);                                               \
    UNROLLED_FOR(g, GROUPS) ADD_FOUR_ROWS((sums) + 4 * g, (groups)[g], offset, selected); \
  } while (0)

// One bit for each row. The spare bytes of a row are read as the end of its last four.
static uint32_t multiply_block(const uint8_t* rows, const uint32_t* tail) {
  uint32_t sums[PASS_ROWS];
  const uint8_t* groups[GROUPS];
  UNROLLED_FOR(row, PASS_ROWS) sums[row] = 0;
  UNROLLED_FOR(g, GROUPS) groups[g] = rows + (4 * g + 2) * ROW_BYTES;

  const uint32_t* end = tail + ROW_WORDS / STRIDE_WORDS * STRIDE_WORDS;
  for (; tail != end; tail += STRIDE_WORDS) {
    UNROLLED_FOR(w, STRIDE_WORDS) ADD_COLUMN(sums, groups, 4 * w, tail[w]);
    UNROLLED_FOR(g, GROUPS) groups[g] += 4 * STRIDE_WORDS;
  }
  enum { LEFT = ROW_WORDS % STRIDE_WORDS };
  UNROLLED_FOR(w, LEFT) ADD_COLUMN(sums, groups, 4 * w, tail[w]);
  if (SPARE_BYTES != 0) {
    ADD_COLUMN(sums, groups, 4 * LEFT + SPARE_BYTES - 4, tail[LEFT] << (32 - 8 * SPARE_BYTES) % 32);
  }
  return parities_of_sixteen(sums);
}

static void syndrome(uint8_t* ciphertext, const uint8_t* public_key, const uint8_t* error) {
  uint32_t tail[ROW_WORDS + 1];
  tail[ROW_WORDS] = 0;
  mceliece_copy_head(ciphertext, error);
  mceliece_copy_tail((uint8_t*)tail, error);
  for (size_t row = 0; row < MCELIECE_ROWS; row += PASS_ROWS) {
    // A last block that is short starts early, and drops the rows that it repeats.
    const size_t first = row + PASS_ROWS <= MCELIECE_ROWS ? row : MCELIECE_ROWS - PASS_ROWS;
    const uint32_t bits = multiply_block(public_key + first * ROW_BYTES, tail) >> (row - first);
    store16(ciphertext + row / 8, load16(ciphertext + row / 8) ^ bits);
  }
}

_Static_assert(MCELIECE_CIPHERTEXT_BYTES % 2 == 0, "A block makes two bytes");

const struct mceliece_variant mceliece_blocked_variant = {"blocked", NULL, syndrome};

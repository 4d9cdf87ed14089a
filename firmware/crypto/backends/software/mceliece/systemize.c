// The key is the inverse of the matrix's left square times its other columns. Those are made a
// strip at a time, and only once the attempt is known to succeed.

#include <pqvp/hints.h>

#include "firmware/crypto/backends/software/mceliece/parity_columns.h"
#include "firmware/crypto/backends/software/mceliece/square_inverse.h"
#include "firmware/crypto/mceliece/hooks.h"
#include "firmware/crypto/words.h"

enum { KEY_WORDS = (MCELIECE_K + 31) / 32, STRIP_WORDS = ROW_STRIDE / 4 * 4 };

// On the stack, `columns` lies next to the kernels' own arrays, so they do not evict each other.
struct workspace {
  uint32_t columns[SQUARE_ROWS][ROW_STRIDE];
  uint32_t inverse[SQUARE_ROWS][ROW_STRIDE];
};

static size_t at_most(size_t value, size_t limit) { return value < limit ? value : limit; }

static void write_strip(uint8_t* public_key, const struct workspace* work, size_t first,
                        size_t words) {
  const size_t bytes = at_most(4 * words, MCELIECE_KEY_ROW_BYTES - 4 * first);
  for (size_t top = 0; top < SQUARE_ROWS; top += BLOCK_ROWS) {
    uint32_t block[BLOCK_ROWS][ROW_STRIDE];
    PQVP_REGION_BEGIN("gaussian");
    for (size_t i = 0; i < BLOCK_ROWS; ++i) clear_words(block[i], words);
    add_block_product(*block, work->inverse[top], *work->columns, SQUARE_BLOCKS, words);
    PQVP_REGION_END();

    PQVP_REGION_BEGIN("copy");
    for (size_t i = top == 0 ? PADDING : 0; i < BLOCK_ROWS; ++i) {
      uint8_t* row = public_key + (top + i - PADDING) * MCELIECE_KEY_ROW_BYTES;
      copy_by_words(row + 4 * first, (const uint8_t*)block[i], bytes);
    }
    PQVP_REGION_END();
  }
}

bool mceliece_systemize(uint8_t public_key[MCELIECE_PUBLIC_KEY_BYTES],
                        struct mceliece_ordering* ordering, const gf g[MCELIECE_T + 1]) {
  struct workspace work;
  if (!invert_square(work.inverse, work.columns, ordering, g)) return false;

  for (size_t first = 0; first < KEY_WORDS; first += STRIP_WORDS) {
    const size_t words = at_most(KEY_WORDS - first, STRIP_WORDS);
    make_parity_columns(work.columns, SQUARE_BLOCKS + first, words, ordering->pi, g);
    write_strip(public_key, &work, first, words);
  }
  return true;
}

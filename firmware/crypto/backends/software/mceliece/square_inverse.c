// An LU decomposition by blocks. Rows cannot be swapped in secret cheaply, so each block of pivot
// rows is instead a secret mixture of all the rows from there down. Nearly all the work, that
// mixing included, is then in block products.

#include "firmware/crypto/backends/software/mceliece/square_inverse.h"

#include "firmware/crypto/backends/software/mceliece/parity_columns.h"
#include "firmware/crypto/backends/software/mceliece/unrolled.h"
#include "firmware/crypto/mceliece/hooks.h"
#include "firmware/crypto/mceliece/pivot_steps.h"
#include "firmware/crypto/words.h"

typedef uint32_t matrix_row[ROW_STRIDE];

enum { LAST_BLOCK = SQUARE_BLOCKS - 1 };

static void clear_block(matrix_row* block) { clear_words(*block, (size_t)BLOCK_ROWS * ROW_STRIDE); }

// A row that was added to a pivot row is `taken`.
struct pivot_search {
  uint32_t pivot;
  uint32_t taken;
};

// Clears the last column from an entry with the last pivot, and adds the entry to this column's
// pivot if that still lacks its bit.
INLINE void visit(struct pivot_search* search, uint32_t* entry, uint32_t last_pivot, size_t column,
                  size_t lane) {
  const uint32_t reduced = *entry ^ last_pivot * value_barrier(*entry >> (column - 1) % 32 & 1);
  const uint32_t lacking = value_barrier(~search->pivot >> column & 1);
  *entry = reduced;
  search->pivot ^= reduced * lacking;
  search->taken |= lacking << lane;
}

// Sets in `choice` which rows to add up, so that a word of `blocks` blocks becomes one block that
// elimination can invert without a search.
static bool choose_rows(matrix_row* choice, const uint32_t* words, size_t blocks) {
  uint32_t panel[SQUARE_ROWS];
  for (size_t row = 0; row < blocks * BLOCK_ROWS; ++row) panel[row] = words[row * ROW_STRIDE];

  uint32_t last_pivot = 0;
  for (size_t column = 0; column < BLOCK_ROWS; ++column) {
    struct pivot_search search = {0};
    for (size_t row = column; row < BLOCK_ROWS; ++row) {
      visit(&search, panel + row, last_pivot, column, row);
    }
    choice[column][0] = search.taken;
    for (size_t block = 1; block < blocks; ++block) {
      search.taken = 0;
      UNROLLED for (size_t lane = 0; lane < BLOCK_ROWS; ++lane) {
        visit(&search, panel + block * BLOCK_ROWS + lane, last_pivot, column, lane);
      }
      choice[column][block] = search.taken;
    }
    // Public: a missing pivot discards the attempt, and the next has an unrelated seed.
    if (!declassify(mask_if_odd(search.pivot >> column))) return false;
    last_pivot = search.pivot;
  }
  return true;
}

// Word 0 of each row is the matrix, and word 1 becomes its inverse.
static void invert_block(matrix_row* block) {
  for (size_t row = 0; row < BLOCK_ROWS; ++row) block[row][1] = 1U << row;
  for (size_t column = 0; column < BLOCK_ROWS; ++column) {
    const uint32_t pivot[2] = {block[column][0], block[column][1]};
    for (size_t row = 0; row < BLOCK_ROWS; ++row) {
      if (row == column) continue;
      const uint32_t mask = mask_if_odd(block[row][0] >> column);
      block[row][0] ^= pivot[0] & mask;
      block[row][1] ^= pivot[1] & mask;
    }
  }
}

// Makes block `step` of `square` the identity on the diagonal, and eliminates with it below. What
// was eliminated stays in place, as L. The same block of `mixtures` gets the mixture.
static bool factor_block(matrix_row* mixtures, matrix_row* square, size_t step) {
  matrix_row* top = square + step * BLOCK_ROWS;
  matrix_row* mixture = mixtures + step * BLOCK_ROWS;
  const size_t blocks = SQUARE_BLOCKS - step;
  const size_t words = SQUARE_BLOCKS + MCELIECE_SEMI_SYSTEMATIC;
  matrix_row choice[BLOCK_ROWS];
  if (!choose_rows(choice, *top + step, blocks)) return false;

  matrix_row mixed[BLOCK_ROWS];
  for (size_t row = 0; row < BLOCK_ROWS; ++row) mixed[row][0] = 0;
  add_block_product(*mixed, *choice, *top + step, blocks, 1);
  invert_block(mixed);
  clear_block(mixture);
  add_block_product(*mixture + step, *mixed + 1, *choice, 1, blocks);

  clear_block(mixed);
  add_block_product(*mixed, *mixture + step, *top, blocks, words);
  copy_by_words((uint8_t*)top, (const uint8_t*)mixed, sizeof mixed);
  for (matrix_row* lower = top + BLOCK_ROWS; lower != square + SQUARE_ROWS; lower += BLOCK_ROWS) {
    add_block_product(*lower + step + 1, *lower + step, *top + step + 1, 1, words - step - 1);
  }
  return true;
}

// Thanks to the padding, the window starts on a word.
static uint64_t read_window(const void* matrix, size_t row) {
  const uint32_t* words = (const uint32_t*)matrix + (PADDING + row) * ROW_STRIDE + LAST_BLOCK;
  return (uint64_t)words[1] << 32 | words[0];
}

// The word after the square is not needed again.
static void flip_window(void* matrix, size_t row, uint64_t change) {
  ((matrix_row*)matrix)[PADDING + row][LAST_BLOCK] ^= (uint32_t)change;
}

static bool invert(matrix_row inverse[SQUARE_ROWS], matrix_row square[SQUARE_ROWS],
                   struct mceliece_ordering* ordering) {
  for (size_t row = 0; row != PADDING; ++row) square[row][0] = 1U << row;
  ordering->pivots = UINT32_MAX;
  for (size_t step = 0; step < SQUARE_BLOCKS; ++step) {
    if (MCELIECE_SEMI_SYSTEMATIC && step == LAST_BLOCK &&
        !move_window_pivots(square, &ordering->pivots, ordering->pi)) {
      return false;
    }
    if (!factor_block(inverse, square, step)) return false;
  }

  // The mixtures times the square are L U, so two substitutions turn them into the inverse.
  for (size_t step = 1; step < SQUARE_BLOCKS; ++step) {
    const size_t row = step * BLOCK_ROWS;
    add_block_product(inverse[row], square[row], *inverse, step, SQUARE_BLOCKS);
  }
  for (size_t step = LAST_BLOCK; step > 0; --step) {
    const size_t row = (step - 1) * BLOCK_ROWS;
    add_block_product(inverse[row], square[row] + step, inverse[row + BLOCK_ROWS],
                      SQUARE_BLOCKS - step, SQUARE_BLOCKS);
  }
  return true;
}

bool invert_square(matrix_row inverse[SQUARE_ROWS], matrix_row square[SQUARE_ROWS],
                   struct mceliece_ordering* ordering, const gf g[MCELIECE_T + 1]) {
  make_parity_columns(square, 0, SQUARE_BLOCKS + MCELIECE_SEMI_SYSTEMATIC, ordering->pi, g);
  PQVP_REGION_BEGIN("gaussian");
  const bool invertible = invert(inverse, square, ordering);
  PQVP_REGION_END();
  return invertible;
}

// Each element is one row's sum for one word. A column of `left` is then a mask, under which a
// single instruction adds a word of `right` to all the rows that take it.

#include "firmware/crypto/backends/software/mceliece/unrolled.h"
#include "firmware/crypto/backends/vector/common/length.h"
#include "firmware/crypto/mceliece/hooks.h"

enum { TILE_WORDS = 3, STRIDE_BYTES = 4 * ROW_STRIDE };

static void transpose(uint32_t* columns, const uint32_t* left, size_t blocks) {
  for (size_t block = 0; block < blocks; ++block) {
    PQVP_VECTOR_ASM("vlse32.v v8, (%0), %1", "r"(left + block), "r"(STRIDE_BYTES));
    UNROLLED for (size_t bit = 0; bit < BLOCK_ROWS; ++bit) {
      PQVP_VECTOR_ASM(
          "vand.vx v16, v8, %1\n"
          "vmsne.vi v0, v16, 0\n"
          "vsm.v v0, (%0)",
          "r"(columns++), "r"(1U << bit));
    }
  }
}

INLINE void add_tile(uint32_t* sums, const uint32_t* columns, const uint32_t* right, size_t blocks,
                     size_t width) {
  UNROLLED for (size_t i = 0; i < width; ++i) {
    PQVP_VECTOR_ASM("vlse32.v v%0, (%1), %2", "i"(8 + 8 * i), "r"(sums + i), "r"(STRIDE_BYTES));
  }
#pragma GCC unroll 8
  for (size_t k = 0; k < blocks * BLOCK_ROWS; ++k, right += ROW_STRIDE) {
    const uint32_t column = columns[k];
    uint32_t words[TILE_WORDS];
    UNROLLED for (size_t i = 0; i < width; ++i) words[i] = right[i];
    PQVP_VECTOR_ASM("vmv.s.x v0, %0", "r"(column));
    UNROLLED for (size_t i = 0; i < width; ++i) {
      PQVP_VECTOR_ASM("vxor.vx v%0, v%0, %1, v0.t", "i"(8 + 8 * i), "r"(words[i]));
    }
  }
  UNROLLED for (size_t i = 0; i < width; ++i) {
    PQVP_VECTOR_ASM("vsse32.v v%0, (%1), %2", "i"(8 + 8 * i), "r"(sums + i), "r"(STRIDE_BYTES));
  }
}

void add_block_product(uint32_t* sums, const uint32_t* left, const uint32_t* right, size_t blocks,
                       size_t words) {
  if (blocks == 0 || words == 0) return;
  pqvp_vector_enable();
  uint32_t columns[SQUARE_ROWS];
  const size_t rows = SET_VECTOR_LENGTH("e32, m8", BLOCK_ROWS);
  for (size_t first = 0; first < BLOCK_ROWS; first += rows) {
    transpose(columns, left + first * ROW_STRIDE, blocks);
    uint32_t* tiles = sums + first * ROW_STRIDE;
    size_t i = 0;
    for (; i + TILE_WORDS <= words; i += TILE_WORDS) {
      add_tile(tiles + i, columns, right + i, blocks, TILE_WORDS);
    }
    for (; i < words; ++i) add_tile(tiles + i, columns, right + i, blocks, 1);
  }
}

// Sums for four rows stay in registers while the rows of `right` go by. Each is multiplied by a
// bit of `left`, which has been spread to a byte so that one load fetches it.

#include "firmware/crypto/backends/software/mceliece/unrolled.h"
#include "firmware/crypto/mceliece/hooks.h"

enum { TILE_ROWS = 4, TILE_WORDS = 4, BYTE_BITS = 8 };

// Byte j of [i][row] is bit 8j + i of that row's word.
typedef uint32_t spread_words[BYTE_BITS][TILE_ROWS];

// This is assembly because the compiler would regroup the sums and run out of registers.
INLINE uint32_t add_multiple(uint32_t sum, uint32_t word, uint32_t bit) {
  uint32_t product;
  __asm__ volatile("mul %1, %2, %3\nxor %0, %0, %1"
                   : "+r"(sum), "=&r"(product)
                   : "r"(word), "r"(bit));
  return sum;
}

INLINE void add_tile(uint32_t* sums, const uint8_t* bits, const uint32_t* right, size_t blocks,
                     size_t width) {
  uint32_t tile[TILE_ROWS][TILE_WORDS];
  UNROLLED for (size_t row = 0; row < TILE_ROWS; ++row) {
    UNROLLED for (size_t i = 0; i < width; ++i) tile[row][i] = sums[row * ROW_STRIDE + i];
  }
  const uint8_t* end = bits + blocks * sizeof(spread_words);
  for (; bits != end; bits += sizeof(spread_words)) {
    UNROLLED_UNLESS_SMALL for (size_t byte = 0; byte < 4;
                               ++byte, right += (size_t)BYTE_BITS * ROW_STRIDE) {
      __asm__ volatile("" : "+r"(right));  // Keeps the offsets from `right` within 12 bits.
      UNROLLED for (size_t bit = 0; bit < BYTE_BITS; ++bit) {
        uint32_t words[TILE_WORDS];
        uint32_t factors[TILE_ROWS];
        UNROLLED for (size_t i = 0; i < width; ++i) words[i] = right[bit * ROW_STRIDE + i];
        UNROLLED for (size_t row = 0; row < TILE_ROWS; ++row) {
          factors[row] = bits[4 * (bit * TILE_ROWS + row) + byte];
        }
        UNROLLED for (size_t row = 0; row < TILE_ROWS; ++row) {
          UNROLLED for (size_t i = 0; i < width; ++i) {
            tile[row][i] = add_multiple(tile[row][i], words[i], factors[row]);
          }
        }
      }
    }
  }
  UNROLLED for (size_t row = 0; row < TILE_ROWS; ++row) {
    UNROLLED for (size_t i = 0; i < width; ++i) sums[row * ROW_STRIDE + i] = tile[row][i];
  }
}

// This is not inlined, so that all the registers are free for the tile.
__attribute__((noinline)) static void add_wide_tile(uint32_t* sums, const uint8_t* bits,
                                                    const uint32_t* right, size_t blocks) {
  add_tile(sums, bits, right, blocks, TILE_WORDS);
}

void add_block_product(uint32_t* sums, const uint32_t* left, const uint32_t* right, size_t blocks,
                       size_t words) {
  if (blocks == 0 || words == 0) return;
  spread_words spread[SQUARE_BLOCKS];
  for (size_t first = 0; first < BLOCK_ROWS; first += TILE_ROWS) {
    for (size_t block = 0; block < blocks; ++block) {
      UNROLLED for (size_t row = 0; row < TILE_ROWS; ++row) {
        const uint32_t word = left[(first + row) * ROW_STRIDE + block];
        UNROLLED for (size_t i = 0; i < BYTE_BITS; ++i) spread[block][i][row] =
            word >> i & 0x01010101;
      }
    }
    const uint8_t* bits = (const uint8_t*)spread;
    uint32_t* tiles = sums + first * ROW_STRIDE;
    size_t i = 0;
    for (; i + TILE_WORDS <= words; i += TILE_WORDS)
      add_wide_tile(tiles + i, bits, right + i, blocks);
    for (; i < words; ++i) add_tile(tiles + i, bits, right + i, blocks, 1);
  }
}

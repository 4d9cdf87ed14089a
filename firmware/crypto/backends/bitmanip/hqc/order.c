// Batcher's merge exchange on sorted blocks of keys. Ordering two blocks is a bitonic merge, which
// fits in the registers.

#include <string.h>

#include "firmware/crypto/backends/bitmanip/common/instructions.h"
#include "firmware/crypto/hqc/hooks.h"

#define INLINE static inline __attribute__((always_inline))

enum { BLOCK_BITS = 3, BLOCK = 1 << BLOCK_BITS, MOST_BLOCKS = HQC_NOISE_WEIGHT / BLOCK + 1 };

// Orders each key with the one whose index differs in the bits of `flip`.
INLINE void order_pairs(uint32_t* keys, size_t count, size_t flip) {
#pragma GCC unroll 16
  for (size_t i = 0; i < count; ++i) {
    if (i > (i ^ flip)) continue;
    const uint32_t least = signed_min(keys[i], keys[i ^ flip]);
    keys[i ^ flip] = signed_max(keys[i], keys[i ^ flip]);
    keys[i] = least;
  }
}

// Merges each two neighbouring runs of 2^`bits` sorted keys.
INLINE void merge_runs(uint32_t* keys, size_t count, unsigned bits) {
  order_pairs(keys, count, (2U << bits) - 1);
#pragma GCC unroll 3
  for (unsigned i = 1; i <= BLOCK_BITS; ++i) {
    if (i <= bits) order_pairs(keys, count, 1U << (bits - i));
  }
}

INLINE void copy_block(uint32_t* out, const uint32_t* in) {
#pragma GCC unroll 8
  for (size_t i = 0; i < BLOCK; ++i) out[i] = in[i];
}

static void sort_block(uint32_t block[BLOCK]) {
  uint32_t keys[BLOCK];
  copy_block(keys, block);
#pragma GCC unroll 3
  for (unsigned bits = 0; bits < BLOCK_BITS; ++bits) merge_runs(keys, BLOCK, bits);
  copy_block(block, keys);
}

// Orders the pairs (i, i + distance) for which the bit `run` of i is as in `side`.
static void order_blocks(uint32_t blocks[][BLOCK], size_t count, size_t run, size_t side,
                         size_t distance) {
  for (size_t i = side; i + distance < count; i = ((i - side + run + 1) & ~run) + side) {
    uint32_t keys[2 * BLOCK];
    copy_block(keys, blocks[i]);
    copy_block(keys + BLOCK, blocks[i + distance]);
    merge_runs(keys, 2 * BLOCK, BLOCK_BITS);
    copy_block(blocks[i], keys);
    copy_block(blocks[i + distance], keys + BLOCK);
  }
}

// `count` is a weight, and so at most HQC_NOISE_WEIGHT.
void hqc_sort(uint32_t* keys, size_t count) {
  uint32_t blocks[MOST_BLOCKS][BLOCK];
  const size_t used = count / BLOCK + 1;
  for (size_t i = 0; i < BLOCK; ++i) blocks[used - 1][i] = INT32_MAX;
  memcpy(blocks, keys, count * sizeof *keys);
  for (size_t i = 0; i < used; ++i) sort_block(blocks[i]);

  const size_t top = (size_t)1 << (31 - __builtin_clz(used));
  for (size_t run = top; run > 0; run /= 2) {
    order_blocks(blocks, used, run, 0, run);
    for (size_t span = top; span > run; span /= 2) order_blocks(blocks, used, run, run, span - run);
  }
  memcpy(keys, blocks, count * sizeof *keys);
}

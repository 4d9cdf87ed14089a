// Each lane takes a group of its own through the network. A strided access costs no more than any
// other, so the lanes may lie across the runs or along them.

#include <stdbool.h>

#include "firmware/crypto/backends/software/mceliece/sort_networks.h"
#include "firmware/crypto/backends/vector/common/length.h"
#include "firmware/crypto/mceliece/hooks.h"

enum { Q = MCELIECE_Q };

// Word i is in register i, or in 16 + i if its bit is set. A comparison moves both of its words to
// their other registers, so it needs no copy.
struct group {
  uint32_t moved;
};

#define REGISTER(group, i) ((i) + ((group)->moved >> (i) & 1) * GROUP)

INLINE void order(struct group* group, size_t low, size_t high) {
  PQVP_VECTOR_ASM(
      "vminu.vv v%2, v%0, v%1\n"
      "vmaxu.vv v%3, v%0, v%1",
      "i"(REGISTER(group, low)), "i"(REGISTER(group, high)), "i"(REGISTER(group, low) ^ GROUP),
      "i"(REGISTER(group, high) ^ GROUP));
  group->moved ^= 1U << low | 1U << high;
}

enum network { SORT, START_MERGE, CONTINUE_MERGE };

// Where the two halves of the lanes' groups are, in words.
struct lanes {
  size_t firsts[2];
  ptrdiff_t steps[2];
  size_t stride;
};

INLINE void run_network(uint32_t* out, const uint32_t* in, struct lanes lanes, enum network network,
                        unsigned bits) {
  struct group group = {0};
  UNROLLED for (size_t half = 0; half < 2; ++half) {
    const uint32_t* word = in + lanes.firsts[half];
    UNROLLED for (size_t i = half * HALF; i < (half + 1) * HALF; ++i, word += lanes.stride) {
      // The barrier keeps one moving pointer, where 16 separate ones would spill.
      __asm__("" : "+r"(word));
      PQVP_VECTOR_ASM("vlse32.v v%0, (%1), %2", "i"(i), "r"(word), "r"(4 * lanes.steps[half]));
    }
  }
  if (network == SORT) sort_lists(&group, bits);
  if (network == START_MERGE) merge_odd_even(&group, bits);
  if (network == CONTINUE_MERGE) merge_bitonic(&group, bits);
  UNROLLED for (size_t half = 0; half < 2; ++half) {
    uint32_t* word = out + lanes.firsts[half];
    UNROLLED for (size_t i = half * HALF; i < (half + 1) * HALF; ++i, word += lanes.stride) {
      PQVP_VECTOR_ASM("vsse32.v v%0, (%1), %2", "i"(REGISTER(&group, i)), "r"(word),
                      "r"(4 * lanes.steps[half]));
    }
  }
}

// Takes every group whose words are `stride` apart through a network. The start of a merge takes
// the upper half of each run in mirror image.
INLINE void pass(uint32_t* out, const uint32_t* in, size_t stride, enum network network,
                 unsigned bits) {
  const size_t run = GROUP * stride;
  const bool across = stride < GROUP;
  const bool mirrored = network == START_MERGE;
  const size_t length = SET_VECTOR_LENGTH("e32, m1", across ? Q / run : stride);
  const ptrdiff_t step = across ? (ptrdiff_t)run : 1;
  for (size_t first = 0; first < Q; first += across ? length * run : run) {
    for (size_t offset = 0; offset < stride; offset += across ? 1 : length) {
      const size_t upper = HALF * stride + (mirrored ? stride - 1 - offset : offset);
      const struct lanes lanes = {
          {first + offset, first + upper}, {step, mirrored && !across ? -1 : step}, stride};
      run_network(out, in, lanes, network, bits);
    }
  }
}

static void merge_runs(uint32_t* words, unsigned bits) {
  unsigned left = bits - GROUP_BITS;
  pass(words, words, (size_t)1 << left, START_MERGE, GROUP_BITS);
  const size_t stride = (size_t)1 << (left - left % GROUP_BITS);
  if (left % GROUP_BITS == 1) pass(words, words, stride, CONTINUE_MERGE, 1);
  if (left % GROUP_BITS == 2) pass(words, words, stride, CONTINUE_MERGE, 2);
  if (left % GROUP_BITS == 3) pass(words, words, stride, CONTINUE_MERGE, 3);
  for (left -= left % GROUP_BITS; left > 0; left -= GROUP_BITS) {
    pass(words, words, (size_t)1 << (left - GROUP_BITS), CONTINUE_MERGE, GROUP_BITS);
  }
}

void sort_runs(uint32_t sorted[Q], const uint32_t words[Q], unsigned run_bits) {
  pqvp_vector_enable();
  if (run_bits == 2) pass(sorted, words, 1, SORT, 2);
  if (run_bits == 3) pass(sorted, words, 1, SORT, 3);
  if (run_bits >= GROUP_BITS) pass(sorted, words, 1, SORT, GROUP_BITS);
  for (unsigned bits = GROUP_BITS + 1; bits <= run_bits; ++bits) merge_runs(sorted, bits);
}

// A bitonic sort that takes 16 words through up to four stages while they are in registers. The
// first four stages of a merge sort two ordered lists of eight, which Batcher's odd-even merge does
// with fewer comparisons.

#include "firmware/crypto/backends/software/mceliece/sort_runs.h"

#include <stddef.h>

#include "firmware/crypto/constant_time.h"

#define INLINE static inline __attribute__((always_inline))
#define UNROLLED _Pragma("GCC unroll 16")

enum { Q = MCELIECE_Q, GROUP_BITS = 4, GROUP = 1 << GROUP_BITS, HALF = GROUP / 2 };

INLINE void order(uint32_t group[GROUP], size_t low, size_t high) {
  const uint32_t gap = group[high] - group[low];
  const uint32_t change = gap & value_barrier((uint32_t)((int32_t)gap >> 31));
  group[low] += change;
  group[high] -= change;
}

// Makes ordered lists of 2^bits words from those of half the length.
INLINE void merge_odd_even(uint32_t group[GROUP], unsigned bits) {
  const size_t size = (size_t)1 << bits;
  UNROLLED for (size_t i = 0; i < GROUP; ++i) {
    if (i % size < size / 2) order(group, i, i + size / 2);
  }
  UNROLLED for (unsigned stage = 2; stage <= bits; ++stage) {
    const size_t distance = size >> stage;
    UNROLLED for (size_t i = 0; i < GROUP; ++i) {
      if ((i & distance) != 0 && i % size + distance < size) order(group, i, i + distance);
    }
  }
}

INLINE void sort_groups(uint32_t* sorted, const uint32_t* words, unsigned bits) {
  for (size_t first = 0; first < Q; first += GROUP) {
    uint32_t group[GROUP];
    UNROLLED for (size_t i = 0; i < GROUP; ++i) group[i] = words[first + i];
    UNROLLED for (unsigned done = 0; done < bits; ++done) merge_odd_even(group, done + 1);
    UNROLLED for (size_t i = 0; i < GROUP; ++i) sorted[first + i] = group[i];
  }
}

// Keeps the compiler from giving each word of a group a pointer of its own.
INLINE uint32_t* opaque(uint32_t* pointer) {
  __asm__ volatile("" : "+r"(pointer));
  return pointer;
}

// The first four stages, which take the upper half of each run of 16 strides in mirror image.
INLINE void start_merges(uint32_t* words, size_t stride) {
  for (uint32_t* run = words; run != words + Q; run += GROUP * stride) {
    for (size_t offset = 0; offset < stride; ++offset) {
      uint32_t* lower = opaque(run + HALF / 2 * stride + offset) - HALF / 2 * stride;
      uint32_t* upper =
          opaque(run + (HALF + HALF / 2 + 1) * stride - 1 - offset) - HALF / 2 * stride;
      uint32_t group[GROUP];
      UNROLLED for (size_t i = 0; i < HALF; ++i) {
        group[i] = lower[i * stride];
        group[HALF + i] = upper[i * stride];
      }
      merge_odd_even(group, GROUP_BITS);
      UNROLLED for (size_t i = 0; i < HALF; ++i) {
        lower[i * stride] = group[i];
        upper[i * stride] = group[HALF + i];
      }
    }
  }
}

// The stages whose distances are 2^(stages - 1) strides down to one.
INLINE void continue_merges(uint32_t* words, size_t stride, unsigned stages) {
  for (uint32_t* run = words; run != words + Q; run += GROUP * stride) {
    for (uint32_t* first = run; first != run + stride; ++first) {
      uint32_t group[GROUP];
      UNROLLED for (size_t i = 0; i < GROUP; ++i) group[i] = first[i * stride];
      UNROLLED for (unsigned stage = stages; stage > 0; --stage) {
        const size_t distance = (size_t)1 << (stage - 1);
        UNROLLED for (size_t i = 0; i < GROUP; ++i) {
          if ((i & distance) == 0) order(group, i, i + distance);
        }
      }
      UNROLLED for (size_t i = 0; i < GROUP; ++i) first[i * stride] = group[i];
    }
  }
}

// Each count of stages has its own code, in which most addresses are constant offsets.
#define MERGE_CASE(stages, rest)              \
  case stages:                                \
    start_merges(words, (size_t)1 << stages); \
    rest;                                     \
    break

// Makes ordered runs of 2^bits words from those of half the length.
static void merge_runs(uint32_t* words, unsigned bits) {
  const unsigned later_stages = bits - GROUP_BITS;
  switch (later_stages) {
    MERGE_CASE(1, continue_merges(words, 1, 1));
    MERGE_CASE(2, continue_merges(words, 1, 2));
    MERGE_CASE(3, continue_merges(words, 1, 3));
    MERGE_CASE(4, (void)0);
    MERGE_CASE(5, continue_merges(words, GROUP, 1));
    MERGE_CASE(6, continue_merges(words, GROUP, 2));
    MERGE_CASE(7, continue_merges(words, GROUP, 3));
    default:
      start_merges(words, (size_t)1 << later_stages);
      if (MCELIECE_M > 3 * GROUP_BITS && bits > 3 * GROUP_BITS)
        continue_merges(words, GROUP * GROUP, 1);
      continue_merges(words, GROUP, GROUP_BITS);
  }
  if (later_stages >= GROUP_BITS) continue_merges(words, 1, GROUP_BITS);
}

void sort_runs(uint32_t sorted[Q], const uint32_t words[Q], unsigned run_bits) {
  if (run_bits == 2) {
    sort_groups(sorted, words, 2);
  } else if (run_bits == 3) {
    sort_groups(sorted, words, 3);
  } else {
    sort_groups(sorted, words, GROUP_BITS);
  }
  for (unsigned bits = GROUP_BITS + 1; bits <= run_bits; ++bits) merge_runs(sorted, bits);
}

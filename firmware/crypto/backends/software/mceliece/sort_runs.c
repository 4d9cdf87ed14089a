#include "firmware/crypto/backends/software/mceliece/sort_networks.h"
#include "firmware/crypto/mceliece/hooks.h"

enum { Q = MCELIECE_Q };

struct group {
  uint32_t words[GROUP];
};

// This is assembly because the compiler would regroup a network's sums and run out of registers.
INLINE void order(struct group* group, size_t low, size_t high) {
  uint32_t change;
  uint32_t mask;
  __asm__ volatile(
      "sub %2, %1, %0\n"
      "srai %3, %2, 31\n"
      "and %2, %2, %3\n"
      "add %0, %0, %2\n"
      "sub %1, %1, %2"
      : "+r"(group->words[low]), "+r"(group->words[high]), "=&r"(change), "=&r"(mask));
}

// Keeps the compiler from giving each word of a group a pointer of its own.
INLINE uint32_t* opaque(uint32_t* pointer) {
  __asm__ volatile("" : "+r"(pointer));
  return pointer;
}

INLINE void sort_groups(uint32_t* sorted, const uint32_t* words, unsigned bits) {
  for (size_t first = 0; first < Q; first += GROUP) {
    struct group group;
    UNROLLED for (size_t i = 0; i < GROUP; ++i) group.words[i] = words[first + i];
    sort_lists(&group, bits);
    UNROLLED for (size_t i = 0; i < GROUP; ++i) sorted[first + i] = group.words[i];
  }
}

// The first four stages, which take the upper half of each run of 16 strides in mirror image.
INLINE void start_merges(uint32_t* words, ptrdiff_t stride) {
  enum { MIDDLE = HALF / 2 };  // A pointer to the middle can use negative offsets too.
  for (uint32_t* run = words; run != words + Q; run += GROUP * stride) {
    for (ptrdiff_t offset = 0; offset < stride; ++offset) {
      uint32_t* lower = opaque(run + MIDDLE * stride + offset);
      uint32_t* upper = opaque(run + (HALF + MIDDLE + 1) * stride - 1 - offset);
      struct group group;
      UNROLLED for (ptrdiff_t i = 0; i < HALF; ++i) {
        group.words[i] = lower[(i - MIDDLE) * stride];
        group.words[HALF + i] = upper[(i - MIDDLE) * stride];
      }
      merge_odd_even(&group, GROUP_BITS);
      UNROLLED for (ptrdiff_t i = 0; i < HALF; ++i) {
        lower[(i - MIDDLE) * stride] = group.words[i];
        upper[(i - MIDDLE) * stride] = group.words[HALF + i];
      }
    }
  }
}

INLINE void continue_merges(uint32_t* words, size_t stride, unsigned stages) {
  for (uint32_t* run = words; run != words + Q; run += GROUP * stride) {
    for (uint32_t* first = run; first != run + stride; ++first) {
      struct group group;
      UNROLLED for (size_t i = 0; i < GROUP; ++i) group.words[i] = first[i * stride];
      merge_bitonic(&group, stages);
      UNROLLED for (size_t i = 0; i < GROUP; ++i) first[i * stride] = group.words[i];
    }
  }
}

// Each count of stages has its own code, in which most addresses are constant offsets.
#define MERGE_CASE(stages, rest)        \
  case stages:                          \
    start_merges(words, 1 << (stages)); \
    rest;                               \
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
    MERGE_CASE(8, continue_merges(words, GROUP, GROUP_BITS));
    default:
      if (MCELIECE_M < 13) return;
      start_merges(words, Q / GROUP);
      continue_merges(words, (size_t)GROUP * GROUP, 1);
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

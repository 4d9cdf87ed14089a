#pragma once

// The pieces of a bitonic sort that takes a group of 16 words through up to four stages while they
// are in registers. The first four stages of a merge sort two ordered lists of eight, which
// Batcher's odd-even merge does with fewer comparisons. The includer defines `group` and `order`.

#include <stddef.h>

#include "firmware/crypto/backends/software/mceliece/unrolled.h"

enum { GROUP_BITS = 4, GROUP = 1 << GROUP_BITS, HALF = GROUP / 2 };

struct group;

INLINE void order(struct group* group, size_t low, size_t high);

// Makes ordered lists of 2^bits words from those of half the length.
INLINE void merge_odd_even(struct group* group, unsigned bits) {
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

// Sorts each list of 2^bits words.
INLINE void sort_lists(struct group* group, unsigned bits) {
  UNROLLED for (unsigned done = 0; done < bits; ++done) merge_odd_even(group, done + 1);
}

// The stages whose distances are 2^(stages - 1) down to one.
INLINE void merge_bitonic(struct group* group, unsigned stages) {
  UNROLLED for (unsigned stage = stages; stage > 0; --stage) {
    const size_t distance = (size_t)1 << (stage - 1);
    UNROLLED for (size_t i = 0; i < GROUP; ++i) {
      if ((i & distance) == 0) order(group, i, i + distance);
    }
  }
}

#pragma once

#include "firmware/crypto/constant_time.h"
#include "firmware/crypto/mceliece/hooks.h"

typedef void (*order_pair)(void* values, size_t low, size_t high);

// Batcher's merge exchange (Knuth, The Art of Computer Programming, algorithm 5.2.2M).
//
// The counters have 64 bits, as in the designers' software. On RV32 that costs a good part of the
// control bits' time, and it is in the baseline that the papers measured.
static inline void merge_exchange(void* values, int64_t count, order_pair order) {
  int64_t top = 1;
  while (2 * top < count) top *= 2;

  for (int64_t p = top; p > 0; p >>= 1) {
    int64_t distance = p;
    int64_t wanted = 0;
    for (int64_t q = top; q >= p; q >>= 1) {
      for (int64_t i = 0; i < count - distance; ++i) {
        if ((i & p) == wanted) order(values, (size_t)i, (size_t)(i + distance));
      }
      distance = q - p;
      wanted = p;
    }
  }
}

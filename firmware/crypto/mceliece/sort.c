#include "firmware/crypto/mceliece/sort.h"

#include "firmware/crypto/constant_time.h"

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

static void order31(void* values, size_t low, size_t high) {
  uint32_t* words = values;
  const uint32_t change = (words[low] ^ words[high]) & mask_if_negative(words[high] - words[low]);
  const uint32_t larger = words[high] ^ change;
  words[low] ^= change;
  words[high] = larger;
}

static void order63(void* values, size_t low, size_t high) {
  uint64_t* words = values;
  const uint64_t out_of_order = mask64_if_odd((words[high] - words[low]) >> 63);
  const uint64_t change = (words[low] ^ words[high]) & out_of_order;
  const uint64_t larger = words[high] ^ change;
  words[low] ^= change;
  words[high] = larger;
}

void sort31(uint32_t* values, size_t count) { merge_exchange(values, (int64_t)count, order31); }

void sort63(uint64_t* values, size_t count) { merge_exchange(values, (int64_t)count, order63); }

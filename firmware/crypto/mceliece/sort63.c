#include "firmware/crypto/mceliece/merge_exchange.h"

static void order63(void* values, size_t low, size_t high) {
  uint64_t* words = values;
  const uint64_t out_of_order = mask64_if_odd((words[high] - words[low]) >> 63);
  const uint64_t change = (words[low] ^ words[high]) & out_of_order;
  const uint64_t larger = words[high] ^ change;
  words[low] ^= change;
  words[high] = larger;
}

void sort63(uint64_t* values, size_t count) { merge_exchange(values, (int64_t)count, order63); }

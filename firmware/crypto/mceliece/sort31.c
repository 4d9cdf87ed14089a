#include "firmware/crypto/mceliece/merge_exchange.h"

static void order31(void* values, size_t low, size_t high) {
  uint32_t* words = values;
  const uint32_t change = (words[low] ^ words[high]) & mask_if_negative(words[high] - words[low]);
  const uint32_t larger = words[high] ^ change;
  words[low] ^= change;
  words[high] = larger;
}

void sort31(uint32_t* values, size_t count) { merge_exchange(values, (int64_t)count, order31); }

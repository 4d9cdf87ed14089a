#include "firmware/crypto/constant_time.h"
#include "firmware/crypto/hqc/hooks.h"

// Subtracting 1 from the XOR of two positions sets the top bit only if they are equal.
uint32_t hqc_mask_if_listed(uint32_t position, const uint32_t* list, size_t count) {
  const uint32_t* end = list + count;
  uint32_t borrows = 0;
#pragma GCC unroll 8
  for (; list != end; ++list) borrows |= (*list ^ position) - 1;
  return mask_if_negative(borrows);
}

// The sort behind the field ordering: Batcher's merge exchange, without idle iterations.

#include "firmware/crypto/constant_time.h"
#include "firmware/crypto/mceliece/hooks.h"

static inline void order(uint64_t* low, uint64_t* high) {
  const uint64_t a = *low;
  const uint64_t b = *high;
  const uint32_t out_of_order = value_barrier((uint32_t)((int64_t)(b - a) >> 63));
  const uint64_t change = (a ^ b) & widen_mask(out_of_order);
  *low = a ^ change;
  *high = b ^ change;
}

// Orders i and i + distance, for each i whose bit `p` is as in `first`.
static void order_stage(uint64_t* values, size_t count, size_t first, size_t p, size_t distance) {
  for (size_t i = first; i < first + p && i + distance < count; ++i) {
    const uint64_t* end = values + count - distance;
#pragma GCC unroll 2
    for (uint64_t* low = values + i; low < end; low += 2 * p) order(low, low + distance);
  }
}

void sort63(uint64_t* values, size_t count) {
  size_t top = 1;
  while (2 * top < count) top *= 2;
  for (size_t p = top; p > 0; p /= 2) {
    order_stage(values, count, 0, p, p);
    for (size_t q = top; q > p; q /= 2) order_stage(values, count, p, p, q - p);
  }
}

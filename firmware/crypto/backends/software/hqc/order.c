// Batcher's merge exchange, whose comparisons depend only on the count.

#include "firmware/crypto/backends/software/hqc/order.h"

static inline void exchange_along(uint32_t* low, const uint32_t* end, size_t stride,
                                  size_t distance) {
  for (; low < end; low += stride) {
    const uint32_t a = low[0];
    const uint32_t b = low[distance];
    const uint32_t change = shortfall(b, a);
    low[0] = a + change;
    low[distance] = b - change;
  }
}

// Orders the pairs (i, i + distance) for i in every other run of `run` keys, from `first` on. The
// inner loop goes whichever way is longer.
static void exchange(uint32_t* keys, size_t count, size_t first, size_t run, size_t distance) {
  const uint32_t* end = keys + count - distance;
  if (2 * run * run < count) {
    for (size_t i = first; i < first + run; ++i) exchange_along(keys + i, end, 2 * run, distance);
    return;
  }
  for (size_t i = first; i + distance < count; i += 2 * run) {
    exchange_along(keys + i, i + run + distance < count ? keys + i + run : end, 1, distance);
  }
}

void hqc_sort(uint32_t* keys, size_t count) {
  size_t top = 1;
  while (2 * top < count) top *= 2;
  for (size_t run = top; run > 0; run /= 2) {
    exchange(keys, count, 0, run, run);
    for (size_t span = top; span > run; span /= 2) exchange(keys, count, run, run, span - run);
  }
}

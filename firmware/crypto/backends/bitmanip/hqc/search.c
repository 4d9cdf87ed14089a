#include "firmware/crypto/backends/bitmanip/common/instructions.h"
#include "firmware/crypto/constant_time.h"
#include "firmware/crypto/hqc/hooks.h"

static inline __attribute__((always_inline)) uint32_t least_difference(uint32_t least,
                                                                       uint32_t position,
                                                                       const uint32_t* list,
                                                                       size_t count) {
#pragma GCC unroll 16
  for (size_t i = 0; i < count; ++i) least = unsigned_min(least, list[i] ^ position);
  return least;
}

// The least XOR with `position` is zero only if it is listed.
uint32_t hqc_mask_if_listed(uint32_t position, const uint32_t* list, size_t count) {
  enum { RUN = 16 };
  uint32_t least = 1;
  for (const uint32_t* end = list + count / RUN * RUN; list != end; list += RUN) {
    least = least_difference(least, position, list, RUN);
  }
#pragma GCC unroll 4
  for (unsigned halvings = 1; halvings <= 4; ++halvings) {
    const size_t run = RUN >> halvings;
    if ((count & run) == 0) continue;
    least = least_difference(least, position, list, run);
    list += run;
  }
  return value_barrier(least - 1);
}

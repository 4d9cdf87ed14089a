#include "firmware/crypto/backends/vector/hqc/unit.h"
#include "firmware/crypto/constant_time.h"
#include "firmware/crypto/hqc/hooks.h"

uint32_t hqc_mask_if_listed(uint32_t position, const uint32_t* list, size_t count) {
  uint32_t matches = 0;
  pqvp_vector_enable();
  for (size_t length = 0; count > 0; count -= length, list += length) {
    uint32_t here;
    HQC_VECTOR_READ(length, "vsetvli %0, %1, e32, m8, ta, ma", "r"(count));
    HQC_VECTOR_READ(here, "vle32.v v8, (%1)\n vmseq.vx v0, v8, %2\n vcpop.m %0, v0", "r"(list),
                    "r"(position));
    matches |= here;
  }
  return mask_if_nonzero(matches);
}

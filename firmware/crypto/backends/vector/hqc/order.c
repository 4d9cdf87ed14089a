// Insertion into a sorted strip is a slide, a minimum and a maximum. All the keys go through one
// strip, which keeps the greatest; those that fall out of its low end go through the next.

#include "firmware/crypto/backends/software/hqc/order.h"

#include "firmware/crypto/backends/vector/hqc/unit.h"

void hqc_sort(uint32_t* keys, size_t count) {
  pqvp_vector_enable();
  for (size_t length = 0; count > 0; count -= length) {
    HQC_VECTOR_READ(length, "vsetvli %0, %1, e32, m8, ta, ma\n vmv.v.i v8, 0", "r"(count));
    for (size_t i = 0; i < count; ++i) {
      const uint32_t key = keys[i];
      uint32_t least;
      HQC_VECTOR_READ(least,
                      "vmv.x.s %0, v8\n"
                      "vslide1down.vx v16, v8, %1\n"
                      "vminu.vx v16, v16, %1\n"
                      "vmaxu.vv v8, v8, v16",
                      "r"(key));
      // The first to fall out are the zeros that the strip began with.
      if (i >= length) keys[i - length] = least + shortfall(key, least);
    }
    PQVP_VECTOR_ASM("vse32.v v8, (%0)", "r"(keys + count - length));
  }
}

// Prints vl, the last byte of a mask, and the first byte of a tail that is agnostic and of one that
// is not.

#include <pqvp/hints.h>
#include <pqvp/vector.h>
#include <stdint.h>
#include <stdio.h>

int main(void) {
  static uint8_t bytes[32] = {[17] = 3};
  static uint8_t out[3][32];
  uint32_t length = 0;
  pqvp_vector_enable();
  PQVP_REGION_BEGIN("kernel");
  __asm__ volatile(
      ".option push\n.option arch, +zve32x\n"
      "vsetvli x0, %[all], e8, m1, tu, mu\n"
      "vle8.v v1, (%[bytes])\n vle8.v v2, (%[bytes])\n"
      "vsetvli %[length], %[more], e8, m1, ta, mu\n"
      "vsetvli x0, %[some], e8, m1, ta, mu\n"
      "vle8.v v1, (%[bytes])\n vmseq.vi v0, v1, 3\n vsm.v v0, (%[mask])\n"
      "vsetvli x0, %[some], e8, m1, tu, mu\n"
      "vle8.v v2, (%[bytes])\n"
      "vsetvli x0, %[all], e8, m1, tu, mu\n"
      "vse8.v v1, (%[agnostic])\n vse8.v v2, (%[undisturbed])\n"
      ".option pop"
      : [length] "=&r"(length)
      : [all] "r"(32), [more] "r"(40), [some] "r"(20), [bytes] "r"(bytes), [mask] "r"(out[0]),
        [agnostic] "r"(out[1]), [undisturbed] "r"(out[2])
      : "memory");
  PQVP_REGION_END();
  printf("%d %02x %02x %02x\n", (int)length, out[0][2], out[1][20], out[2][20]);
  return 0;
}

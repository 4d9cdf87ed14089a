// Calibrates the vector unit: loops over dense and sparse data, with short and long register
// groups.
#include <pqvp/vector.h>

#include "calibration.h"

enum { WORDS = 256 };

static uint32_t a[WORDS], b[WORDS], c[WORDS];

// A loop that loads v8 and v16, computes, and stores v24.
#define STREAM(name, bits, group, computation)                                               \
  static void name(void) {                                                                   \
    for (size_t at = 0; at < WORDS / 2; at += 32) {                                          \
      PQVP_VECTOR_ASM("vsetvli zero, %3, e" #bits ", " #group                                \
                      ", ta, ma\n"                                                           \
                      "vle" #bits                                                            \
                      ".v v8, (%0)\n"                                                        \
                      "vle" #bits ".v v16, (%1)\n" computation "\nvse" #bits ".v v24, (%2)", \
                      "r"(a + at), "r"(b + at), "r"(c + at), "r"(1024 / (bits)),             \
                      "r"(random_word()));                                                   \
    }                                                                                        \
  }

#define FOUR_TIMES(instructions) ".rept 4\n" instructions "\n.endr"
#define MIX "vxor.vv v24, v8, v16\nvsll.vi v0, v24, 3\n"
#define LOGIC FOUR_TIMES(MIX "vand.vx v16, v16, %4\nvxor.vv v16, v0, v8")

STREAM(copies, 32, m8, "vmv.v.v v24, v8")
STREAM(short_sums, 32, m1, "vadd.vv v24, v8, v16")
STREAM(long_logic, 32, m8, LOGIC)
STREAM(short_logic, 32, m1, LOGIC)
STREAM(products, 16, m4, FOUR_TIMES("vmacc.vx v24, %4, v8\nvmacc.vv v24, v8, v16"))
STREAM(selections, 32, m2,
       FOUR_TIMES("vminu.vv v24, v8, v16\nvmsltu.vv v0, v8, v16\nvmerge.vvm v24, v8, v16, v0\n"
                  "vslidedown.vi v24, v16, 1"))
// Constant-time code adds rows under a mask, which is zero half of the time.
STREAM(masked_sums, 32, m8,
       "vmv.v.i v0, 0\n" FOUR_TIMES("vand.vv v24, v8, v0\nvxor.vv v16, v16, v24\n"
                                    "vand.vi v24, v8, -1\nvxor.vv v16, v16, v24"))
STREAM(small_products, 16, m4,
       "vsrl.vi v8, v8, 12\n" FOUR_TIMES(FOUR_TIMES("vmacc.vv v24, v8, v16")))
STREAM(sparse_logic, 32, m4, "vmv.v.i v8, 0\nvmv.v.i v16, 0\nvmv.s.x v8, %4\n" LOGIC)
STREAM(stores, 32, m4, FOUR_TIMES("vse32.v v8, (%2)\nvse32.v v16, (%2)"))

static void waits(void) {
  static const uint32_t* cold = (const uint32_t*)(PQVP_RAM_BASE + (64 << 20));
  PQVP_VECTOR_ASM("vsetivli zero, 8, e32, m2, ta, ma\nvlse32.v v8, (%0), %1", "r"(cold), "r"(256));
  cold += 512;
}

int main(int argc, char** argv) {
  static const struct kernel kernels[] = {
      KERNEL(copies),       KERNEL(short_sums), KERNEL(long_logic),  KERNEL(short_logic),
      KERNEL(products),     KERNEL(selections), KERNEL(masked_sums), KERNEL(small_products),
      KERNEL(sparse_logic), KERNEL(stores),     KERNEL(waits),
  };
  randomize(a, WORDS);
  randomize(b, WORDS);
  randomize(c, WORDS);
  pqvp_vector_enable();
  return run_kernel(argc, argv, kernels, COUNT(kernels), 2);
}

// The Walsh-Hadamard transform of a block's votes, in registers. A copy is loaded as a mask, and
// the partners of a butterfly meet by slides. The first four stages fit in bytes.

#include "firmware/crypto/backends/vector/hqc/unit.h"
#include "firmware/crypto/constant_time.h"
#include "firmware/crypto/hqc/hooks.h"

enum { ENTRIES = 128, HALF = ENTRIES / 2 };

// `upper` masks the entries whose partner is `distance` below them. v24 is overwritten.
#define BUTTERFLIES(group, distance, upper)            \
  PQVP_VECTOR_ASM("vmmv.m v0, " upper                  \
                  "\n"                                 \
                  "vslidedown.vx v24, " group          \
                  ", %0\n"                             \
                  "vslideup.vx v24, " group            \
                  ", %0, v0.t\n"                       \
                  "vrsub.vi " group ", " group         \
                  ", 0, v0.t\n"                        \
                  "vadd.vv " group ", " group ", v24", \
                  "r"(distance))

// The greatest magnitude in a half of the spectrum, and the index and sign of the first such entry.
#define FIND_PEAK(group, magnitude, byte)                                             \
  do {                                                                                \
    uint32_t index;                                                                   \
    uint32_t negative;                                                                \
    HQC_VECTOR_READ(magnitude,                                                        \
                    "vrsub.vi v24, " group                                            \
                    ", 0\n"                                                           \
                    "vmax.vv v24, v24, " group                                        \
                    "\n"                                                              \
                    "vredmax.vs v7, v24, v24\n"                                       \
                    "vmv.x.s %0, v7",                                                 \
                    "i"(0));                                                          \
    HQC_VECTOR_READ(index, "vmseq.vx v7, v24, %1\n vfirst.m %0, v7", "r"(magnitude)); \
    HQC_VECTOR_READ(negative,                                                         \
                    "vmsif.m v0, v7\n"                                                \
                    "vmseq.vx v7, " group                                             \
                    ", %1\n"                                                          \
                    "vcpop.m %0, v7, v0.t",                                           \
                    "r"(0 - (magnitude)));                                            \
    (byte) = index | negative << 7;                                                   \
  } while (0)

// v1 to v6 get the entries whose index has bit 0 to bit 5 set.
static void make_masks(void) {
  PQVP_VECTOR_ASM(
      "vsetvli zero, %0, e8, m8, ta, mu\n"
      "vid.v v8\n"
      ".irp mask, v1, v2, v3, v4, v5, v6\n"
      "vand.vi v16, v8, 1\n"
      "vmsne.vi \\mask, v16, 0\n"
      "vsrl.vi v8, v8, 1\n"
      ".endr",
      "r"(ENTRIES));
}

static uint8_t decode_block(const uint8_t* block) {
  PQVP_VECTOR_ASM("vsetvli zero, %0, e8, m8, ta, mu\n vmv.v.x v8, %1", "r"(ENTRIES),
                  "r"(HQC_RM_COPIES));
#pragma GCC unroll 5
  for (size_t copy = 0; copy < HQC_RM_COPIES; ++copy) {
    PQVP_VECTOR_ASM("vlm.v v0, (%0)\n vadd.vi v8, v8, -2, v0.t", "r"(block + copy * (ENTRIES / 8)));
  }
  BUTTERFLIES("v8", 1, "v1");
  BUTTERFLIES("v8", 2, "v2");
  BUTTERFLIES("v8", 4, "v3");
  BUTTERFLIES("v8", 8, "v4");

  // The stage between the halves widens them, into v8 and v16.
  PQVP_VECTOR_ASM(
      "vsetvli zero, %0, e8, m8, ta, mu\n"
      "vslidedown.vx v24, v8, %0\n"
      "vsetvli zero, %0, e8, m4, ta, mu\n"
      "vmv.v.v v28, v8\n"
      "vwadd.vv v8, v28, v24\n"
      "vwsub.vv v16, v28, v24\n"
      "vsetvli zero, %0, e16, m8, ta, mu",
      "r"(HALF));
  BUTTERFLIES("v8", 16, "v5");
  BUTTERFLIES("v16", 16, "v5");
  BUTTERFLIES("v8", 32, "v6");
  BUTTERFLIES("v16", 32, "v6");

  uint32_t low_peak;
  uint32_t high_peak;
  uint32_t low_byte;
  uint32_t high_byte;
  FIND_PEAK("v8", low_peak, low_byte);
  FIND_PEAK("v16", high_peak, high_byte);
  return (uint8_t)choose(mask_if_negative(low_peak - high_peak), HALF | high_byte, low_byte);
}

void hqc_decode_inner(uint8_t outer[HQC_RS_BYTES], const struct hqc_dense* received) {
  pqvp_vector_enable();
  make_masks();
  for (size_t i = 0; i < HQC_RS_BYTES; ++i) {
    outer[i] = decode_block(hqc_ring_bytes(received) + i * HQC_RM_BLOCK_BYTES);
  }
}

#include "firmware/crypto/backends/vector/common/length.h"
#include "firmware/crypto/mceliece/hooks.h"

enum { T = MCELIECE_T };

// Compares each strip with the positions from its start on. Each element should match only itself.
uint32_t error_positions_repeat(const uint32_t positions[T]) {
  pqvp_vector_enable();
  uint32_t matches = 0;
  for (size_t first = 0, length; first < T; first += length) {
    length = SET_VECTOR_LENGTH("e16, m4", T - first);
    PQVP_VECTOR_ASM(
        "vle32.v v8, (%0)\n"
        "vnsrl.wi v4, v8, 0",
        "r"(positions + first));
#pragma GCC unroll 4
    for (size_t i = first; i < T; ++i) {
      PQVP_VECTOR_ASM("vmseq.vx v0, v4, %0", "r"(positions[i]));
      matches += VECTOR_RESULT("vcpop.m %0, v%1", "i"(0));
    }
  }
  return matches - T;
}

void error_positions_set(uint32_t error[ERROR_WORDS], const uint32_t positions[T]) {
  pqvp_vector_enable();
  for (size_t first = 0, length; first < ERROR_WORDS; first += length) {
    length = SET_VECTOR_LENGTH("e32, m8", ERROR_WORDS - first);
    PQVP_VECTOR_ASM(
        "vid.v v8\n"
        "vadd.vx v8, v8, %0\n"
        "vmv.v.i v16, 0",
        "r"(first));
#pragma GCC unroll 4
    for (size_t i = 0; i < T; ++i) {
      PQVP_VECTOR_ASM(
          "vmseq.vx v0, v8, %0\n"
          "vor.vx v16, v16, %1, v0.t",
          "r"(positions[i] / 32), "r"(1U << positions[i] % 32));
    }
    PQVP_VECTOR_ASM("vse32.v v16, (%0)", "r"(error + first));
  }
}

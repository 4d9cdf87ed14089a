// Each entry of the table is a comparison, whose result is the carry into the magnitudes.

#include "firmware/crypto/backends/vector/common/length.h"
#include "firmware/crypto/frodo/hooks.h"

static const uint16_t table[] = {FRODO_NOISE_TABLE};

void frodo_shape_noise(uint16_t* entries, size_t count) {
  pqvp_vector_enable();
  for (size_t length; count > 0; count -= length, entries += length) {
    length = SET_VECTOR_LENGTH("e16, m8", count);
    PQVP_VECTOR_ASM("vle16.v v8, (%0)\nvmv.v.i v16, 0", "r"(entries));
#pragma GCC unroll 12
    for (size_t i = 0; i < sizeof table / sizeof *table; ++i) {
      // The lowest bit is the sign.
      PQVP_VECTOR_ASM("vmsgtu.vx v0, v8, %0\nvadc.vim v16, v16, 0, v0", "r"(2 * table[i] + 1));
    }
    PQVP_VECTOR_ASM(
        "vand.vi v8, v8, 1\nvmsne.vi v0, v8, 0\nvrsub.vi v16, v16, 0, v0.t\nvse16.v v16, (%0)",
        "r"(entries));
  }
}

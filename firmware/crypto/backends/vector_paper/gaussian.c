// The reference's elimination, with each row update in vector instructions.

#include "firmware/crypto/backends/vector/common/assembly.h"
#include "firmware/crypto/mceliece/gaussian_loops.h"

enum {
  STRIP_WORDS = 32,  // Eight registers hold this many if VLEN is 128 or more.
  TAIL_WORDS = MCELIECE_ROW_WORDS % STRIP_WORDS,
  TAIL_START = MCELIECE_ROW_WORDS - TAIL_WORDS,
};

static void prepare_row_updates(void) { pqvp_vector_enable(); }

static inline void set_strip_length(size_t words) {
  PQVP_VECTOR_ASM("vsetvli zero, %0, e32, m8, ta, ma", "r"(words));
}

static inline void add_strip_if(uint32_t mask, uint32_t* target, const uint32_t* source) {
  PQVP_VECTOR_ASM(
      "vle32.v v8, (%0)\n"
      "vle32.v v16, (%1)\n"
      "vand.vx v16, v16, %2\n"
      "vxor.vv v8, v8, v16\n"
      "vse32.v v8, (%0)",
      "r"(target), "r"(source), "r"(mask));
}

static inline void add_row_if(uint32_t mask, uint32_t* target, const uint32_t* source) {
  set_strip_length(STRIP_WORDS);
  for (size_t i = 0; i < TAIL_START; i += STRIP_WORDS) add_strip_if(mask, target + i, source + i);
  if (TAIL_WORDS == 0) return;
  set_strip_length(TAIL_WORDS);
  add_strip_if(mask, target + TAIL_START, source + TAIL_START);
}

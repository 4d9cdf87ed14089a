// Every position is tried against every strip of the sum, three strips at a time in registers. The
// core makes the mask that picks the word, which is quicker than comparing a strip of indices.

#include "firmware/crypto/backends/software/hqc/element.h"
#include "firmware/crypto/backends/vector/hqc/unit.h"

enum { STRIP_WORDS = 32, BATCH_WORDS = 3 * STRIP_WORDS };

#define SET_BIT_IF_IN(group, strip)                                         \
  PQVP_VECTOR_ASM("vmv.s.x v0, %0\n vor.vx " group ", " group ", %1, v0.t", \
                  "r"(value_barrier(home == (strip)) << word % STRIP_WORDS), "r"(bit))

// Adds v8 to a strip of the sum, as far as the sum goes.
static inline void add_strip(any_word* words, size_t start) {
  const size_t left = start < ELEMENT_WORDS ? ELEMENT_WORDS - start : 0;
  if (left == 0) return;
  PQVP_VECTOR_ASM(
      "vsetvli zero, %1, e32, m8, ta, ma\n"
      "vle32.v v0, (%0)\n"
      "vxor.vv v0, v0, v8\n"
      "vse32.v v0, (%0)",
      "r"(words + start), "r"(left < STRIP_WORDS ? left : STRIP_WORDS));
}

void hqc_add_sparse(struct hqc_dense* sum, const struct hqc_sparse* term) {
  pqvp_vector_enable();
  const uint32_t* end = term->positions + term->weight;
  for (uint32_t first = 0; first < ELEMENT_WORDS; first += BATCH_WORDS) {
    PQVP_VECTOR_ASM(
        "vsetvli zero, %0, e32, m8, ta, mu\n"
        ".irp group, v8, v16, v24\n vmv.v.i \\group, 0\n .endr",
        "r"(STRIP_WORDS));
#pragma GCC unroll 4
    for (const uint32_t* position = term->positions; position != end; ++position) {
      const uint32_t bit = 1U << *position % 32;
      const uint32_t word = *position / 32;
      const uint32_t home = word / STRIP_WORDS;
      SET_BIT_IF_IN("v8", first / STRIP_WORDS);
      SET_BIT_IF_IN("v16", first / STRIP_WORDS + 1);
      SET_BIT_IF_IN("v24", first / STRIP_WORDS + 2);
    }
    add_strip(words_of(sum), first);
    PQVP_VECTOR_ASM("vmv.v.v v8, v16", "i"(0));
    add_strip(words_of(sum), first + STRIP_WORDS);
    PQVP_VECTOR_ASM("vmv.v.v v8, v24", "i"(0));
    add_strip(words_of(sum), first + 2 * STRIP_WORDS);
  }
}

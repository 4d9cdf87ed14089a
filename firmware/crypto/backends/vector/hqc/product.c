// The ring product by Horner's rule. A slide takes the same time for any offset, so it is the whole
// shifter. Memory is the bottleneck, so each block of the sum goes through four steps in registers.

#include "firmware/crypto/backends/software/hqc/horner.h"
#include "firmware/crypto/backends/vector/hqc/unit.h"

enum {
  BLOCK_WORDS = 16,  // Also the reach of a step.
  PASS_STEPS = 4,
  OVERFLOW_WORDS = PASS_STEPS * BLOCK_WORDS,
  FULL_BLOCKS = ELEMENT_WORDS / BLOCK_WORDS + 1,  // These hold the element and what it carries out.
  PASS_WORDS = (FULL_BLOCKS + PASS_STEPS) * BLOCK_WORDS,
};

// Joins the top of the step's previous input, in `past`, with the bottom of `input`. The result
// replaces `past`, and `input` is left to serve as the next block's `past`.
#define SLIDE(past, input, step)                                                                \
  PQVP_VECTOR_ASM("vslidedown.vx " past ", " past ", %0\n vslideup.vx " past ", " input ", %1", \
                  "r"(BLOCK_WORDS - (step).words), "r"((step).words))

// v20 has the element's block, and v24 the words below those. The two halves share no bit.
#define STEP(past, input, step)          \
  SLIDE(past, input, step);              \
  PQVP_VECTOR_ASM(                       \
      "vmulhu.vx v28, v24, %0\n"         \
      "vmacc.vx v28, %0, v20\n"          \
      "vxor.vv " past ", " past ", v28", \
      "r"((step).bit))

// The register groups rotate: in the next block, `past3` is free and `free` is `past0`.
#define BLOCK(free, past0, past1, past2, past3)                                            \
  do {                                                                                     \
    PQVP_VECTOR_ASM("vle32.v v20, (%0)\n vle32.v " free ", (%1)", "r"(element), "r"(sum)); \
    PQVP_VECTOR_ASM("vslide1up.vx v24, v20, %0", "r"(below));                              \
    below = element[BLOCK_WORDS - 1];                                                      \
    STEP(past0, free, steps[0]);                                                           \
    STEP(past1, past0, steps[1]);                                                          \
    STEP(past2, past1, steps[2]);                                                          \
    STEP(past3, past2, steps[3]);                                                          \
    PQVP_VECTOR_ASM("vse32.v " past3 ", (%0)", "r"(sum));                                  \
    element += BLOCK_WORDS;                                                                \
    sum += BLOCK_WORDS;                                                                    \
  } while (0)

// Past the element's end nothing comes in, and step i has nothing left after i + 1 blocks.
static inline void drain(uint32_t* sum, const struct horner_step steps[PASS_STEPS]) {
  PQVP_VECTOR_ASM("vmv.v.x v0, %0", "r"(0));
  SLIDE("v4", "v0", steps[0]);
  SLIDE("v8", "v4", steps[1]);
  SLIDE("v12", "v8", steps[2]);
  SLIDE("v16", "v12", steps[3]);
  PQVP_VECTOR_ASM("vse32.v v16, (%0)", "r"(sum));
  SLIDE("v4", "v0", steps[1]);
  SLIDE("v8", "v4", steps[2]);
  SLIDE("v12", "v8", steps[3]);
  PQVP_VECTOR_ASM("vse32.v v12, (%0)", "r"(sum + BLOCK_WORDS));
  SLIDE("v4", "v0", steps[2]);
  SLIDE("v8", "v4", steps[3]);
  PQVP_VECTOR_ASM("vse32.v v8, (%0)", "r"(sum + 2 * BLOCK_WORDS));
  SLIDE("v4", "v0", steps[3]);
  PQVP_VECTOR_ASM("vse32.v v4, (%0)", "r"(sum + 3 * BLOCK_WORDS));
}

// The register groups finish a rotation every five blocks. They all start as zero, so the rotation
// can start anywhere, and the blocks that do not fill one come first.
static void take_steps(uint32_t* sum, const uint32_t* element, const struct horner_step* next) {
  enum { TURN_BLOCKS = PASS_STEPS + 1, ODD_BLOCKS = FULL_BLOCKS % TURN_BLOCKS };
  const struct horner_step steps[PASS_STEPS] = {next[0], next[1], next[2], next[3]};
  uint32_t below = 0;
  PQVP_VECTOR_ASM(
      "vsetvli zero, %0, e32, m4, ta, ma\n"
      ".irp group, v0, v4, v8, v12, v16\n vmv.v.i \\group, 0\n .endr",
      "r"(BLOCK_WORDS));
  for (int turn = ODD_BLOCKS > 0 ? 0 : 1; turn <= FULL_BLOCKS / TURN_BLOCKS; ++turn) {
    if (turn > 0) BLOCK("v0", "v4", "v8", "v12", "v16");
    if (turn > 0 || ODD_BLOCKS >= 4) BLOCK("v16", "v0", "v4", "v8", "v12");
    if (turn > 0 || ODD_BLOCKS >= 3) BLOCK("v12", "v16", "v0", "v4", "v8");
    if (turn > 0 || ODD_BLOCKS >= 2) BLOCK("v8", "v12", "v16", "v0", "v4");
    BLOCK("v4", "v8", "v12", "v16", "v0");
  }
  drain(sum, steps);
}

// Brings the words that a pass pushed past the end round to the start.
static void wrap_overflow(uint32_t sum[PASS_WORDS]) {
  uint32_t* overflow = sum + ELEMENT_WORDS;
  uint32_t below = 0;
  PQVP_VECTOR_ASM("vsetvli zero, %0, e32, m8, ta, ma", "r"(2 * BLOCK_WORDS));
  for (size_t i = 0; i < OVERFLOW_WORDS; i += 2 * BLOCK_WORDS) {
    PQVP_VECTOR_ASM(
        "vle32.v v8, (%0)\n"
        "vslide1up.vx v16, v8, %2\n"
        "vmulhu.vx v16, v16, %3\n"
        "vmacc.vx v16, %3, v8\n"
        "vle32.v v8, (%1)\n"
        "vxor.vv v8, v8, v16\n"
        "vse32.v v8, (%1)",
        "r"(overflow + i), "r"(sum + i), "r"(below), "r"(1U << SPARE_BITS));
    below = overflow[i + 2 * BLOCK_WORDS - 1];
  }
  sum[OVERFLOW_WORDS] ^= below >> (32 - SPARE_BITS);
#pragma GCC unroll 16
  for (size_t i = ELEMENT_WORDS; i < FULL_BLOCKS * BLOCK_WORDS; ++i) sum[i] = value_barrier(0);
}

static void multiply(any_word words[ELEMENT_WORDS], const struct horner_step* steps, size_t count) {
  uint32_t element[FULL_BLOCKS * BLOCK_WORDS];
  uint32_t sum[PASS_WORDS];
  memcpy(element, words, ELEMENT_WORDS * sizeof *element);
  clear_words(element + ELEMENT_WORDS, FULL_BLOCKS * BLOCK_WORDS - ELEMENT_WORDS);
  PQVP_VECTOR_ASM("vsetvli zero, %0, e32, m4, ta, ma\n vmv.v.i v0, 0", "r"(BLOCK_WORDS));
  for (size_t i = 0; i < FULL_BLOCKS; ++i) {
    PQVP_VECTOR_ASM("vse32.v v0, (%0)", "r"(sum + i * BLOCK_WORDS));
  }
  for (size_t i = 0; i < count; i += PASS_STEPS) {
    take_steps(sum, element, steps + i);
    wrap_overflow(sum);
  }
  reduce_into(words, sum, 1);
}

void hqc_multiply_by_sparse(struct hqc_dense* elements, size_t count,
                            const struct hqc_sparse* factor) {
  PQVP_REGION_BEGIN("ring_product");
  pqvp_vector_enable();
  struct horner_step steps[HORNER_MOST_STEPS + PASS_STEPS];
  size_t step_count = hqc_plan_horner(steps, factor, BLOCK_WORDS);
  while (step_count % PASS_STEPS != 0) steps[step_count++] = (struct horner_step){0};
  for (size_t i = 0; i < count; ++i) multiply(words_of(&elements[i]), steps, step_count);
  PQVP_REGION_END();
}

// The ring product by Horner's rule. A step is one pass down the sum, through a shifter of five
// masked stages: the longest reads memory twice, and the others keep their past in registers.

#include "firmware/crypto/backends/software/hqc/horner.h"

enum {
  FAR = 16,  // The longest stage, in words.
  REACH = 2 * FAR - 1,
  UNROLL = 40,  // A multiple of each delay.
  PASS_WORDS = (ELEMENT_WORDS + REACH + UNROLL - 1) / UNROLL * UNROLL,
};

// Interleaved, so that one register addresses all three.
struct column {
  uint32_t sum;
  uint32_t element;
  uint32_t carry;  // The element's word below, halved so that a shift by 31 leaves nothing.
};

// `line` holds the last `length` inputs, which are the words above `word`, as a ring.
static inline uint32_t shift_if(uint32_t mask, uint32_t word, uint32_t* line, size_t length,
                                size_t time) {
  const uint32_t above = line[time % length];
  line[time % length] = word;
  return choose(mask, word, above);
}

// Keeps the compiler from gathering loads early, for which there are no registers.
static inline void end_of_column(void) { __asm__ volatile("" : : : "memory"); }

// The REACH columns below the first must have a sum of zero.
__attribute__((noinline)) static void take_step(struct column* columns,
                                                const struct horner_step* step) {
  const uint32_t by16 = mask_if_odd(step->words >> 4);
  const uint32_t by8 = mask_if_odd(step->words >> 3);
  const uint32_t by4 = mask_if_odd(step->words >> 2);
  const uint32_t by2 = mask_if_odd(step->words >> 1);
  const uint32_t by1 = mask_if_odd(step->words);
  const uint32_t bit = step->bit;
  const uint32_t carry_shift = 31 - step->exponent;
  uint32_t line8[8] = {0};
  uint32_t line4[4] = {0};
  uint32_t line2[2] = {0};
  uint32_t line1[1] = {0};

  for (struct column* top = columns + PASS_WORDS; top != columns; top -= UNROLL) {
#pragma GCC unroll 40
    for (size_t time = 0; time < UNROLL; ++time) {
      struct column* out = top - 1 - time;
      uint32_t word = choose(by16, out[-REACH].sum, out[FAR - REACH].sum);
      word = shift_if(by8, word, line8, 8, time);
      word = shift_if(by4, word, line4, 4, time);
      word = shift_if(by2, word, line2, 2, time);
      word = shift_if(by1, word, line1, 1, time);
      out->sum = word ^ out->element * bit ^ out->carry >> carry_shift;
      end_of_column();
    }
  }
}

// Brings the words that a step pushed past the end round to the start.
static void wrap_overflow(struct column* columns) {
  struct column* overflow = columns + ELEMENT_WORDS;
  __asm__("" : "+r"(overflow));  // Keeps it a base register, as it is too far for an offset.
  uint32_t carry = 0;
#pragma GCC unroll 32
  for (size_t i = 0; i < REACH; ++i) {
    const uint32_t word = overflow[i].sum;
    const uint32_t start = columns[i].sum;
    overflow[i].sum = 0;
    columns[i].sum = start ^ carry ^ word << SPARE_BITS;
    carry = word >> (32 - SPARE_BITS);
  }
  columns[REACH].sum ^= carry;
}

static void multiply(any_word words[ELEMENT_WORDS], const struct horner_step* steps, size_t count) {
  struct column padded[REACH + PASS_WORDS + 1];
  struct column* columns = padded + REACH;
#pragma GCC unroll 4
  for (size_t i = 0; i <= REACH + PASS_WORDS; ++i)
    padded[i] = (struct column){value_barrier(0), 0, 0};
#pragma GCC unroll 4
  for (size_t i = 0; i < ELEMENT_WORDS; ++i) {
    columns[i].element = words[i];
    columns[i + 1].carry = words[i] >> 1;
  }
  for (size_t i = 0; i < count; ++i) {
    take_step(columns, &steps[i]);
    wrap_overflow(columns);
  }
  for (size_t i = 0; i < ELEMENT_WORDS; ++i) words[i] = columns[i].sum;
  wrap_spare_bits(words);
}

void hqc_multiply_by_sparse(struct hqc_dense* elements, size_t count,
                            const struct hqc_sparse* factor) {
  PQVP_REGION_BEGIN("ring_product");
  struct horner_step steps[HORNER_MOST_STEPS];
  const size_t step_count = hqc_plan_horner(steps, factor, REACH);
  for (size_t i = 0; i < count; ++i) multiply(words_of(&elements[i]), steps, step_count);
  PQVP_REGION_END();
}

// The ring product by Horner's rule. A step is one pass down the sum, through a barrel shifter of
// five masked stages. The longest reads memory twice, and the others delay words in registers.
//
// The words are the coefficients of powers of Z = X^32 + 1. A shift by 2^k words is then a product
// with 1 + Z^(2^k), so a stage is an AND and an XOR, where choosing between two words takes three.

#include "firmware/crypto/backends/software/hqc/horner.h"

enum {
  FAR = 16,  // The longest stage, in words.
  GROUP = 2 * FAR,
  REACH = GROUP - 1,
  // The sum is kept modulo X^(32 LENGTH) + X^EXCESS. A round length leaves few terms in Z.
  LENGTH = (ELEMENT_WORDS + GROUP - 1) / GROUP * GROUP,
  EXCESS = 32 * LENGTH - HQC_N,
  COLUMNS = REACH + LENGTH + GROUP,
};

// Interleaved, so that one register addresses all three.
struct column {
  uint32_t sum;
  uint32_t element;
  uint32_t carry;  // The element times X^32, halved so that a shift by 31 leaves nothing.
};

// From powers of X^32 to powers of Z, or back.
static void change_basis(uint32_t words[LENGTH]) {
  enum { RUN = 16 };
  for (uint32_t* run = words; run != words + LENGTH; run += RUN) {
#pragma GCC unroll 64
    for (size_t k = 0; k < 4 * (size_t)RUN; ++k) {
      const size_t bit = (size_t)1 << k / RUN;
      if (k % RUN & bit) run[k % RUN - bit] ^= run[k % RUN];
    }
  }
  for (size_t bit = RUN; bit < LENGTH; bit *= 2) {
    for (size_t start = bit; start < LENGTH; start = (start + RUN) | bit) {
      uint32_t* lower = words + start - bit;
#pragma GCC unroll 16
      for (size_t i = 0; i < RUN; ++i) lower[i] ^= words[start + i];
    }
  }
}

// `line` is a circular buffer of the last `length` inputs, which are the words above `word`.
static inline uint32_t shift_if(uint32_t mask, uint32_t word, uint32_t* line, size_t length,
                                size_t time) {
  const uint32_t above = line[time % length];
  line[time % length] = word;
  return above ^ (word & mask);
}

struct shifter {
  uint32_t line8[8];
  uint32_t line4[4];
  uint32_t line2[2];
  uint32_t line1[1];
};

// Takes words from the top down, and returns the one that is REACH above `lowest`.
__attribute__((always_inline)) static inline uint32_t shift(struct shifter* shifter,
                                                            const uint32_t masks[5], size_t time,
                                                            uint32_t lowest, uint32_t far_above) {
  uint32_t word = far_above ^ (lowest & masks[4]);
  word = shift_if(masks[3], word, shifter->line8, 8, time);
  word = shift_if(masks[2], word, shifter->line4, 4, time);
  word = shift_if(masks[1], word, shifter->line2, 2, time);
  return shift_if(masks[0], word, shifter->line1, 1, time);
}

#define MASKS_OF(words, mask) \
  {mask(words), mask((words) >> 1), mask((words) >> 2), mask((words) >> 3), mask((words) >> 4)}
#define PUBLIC_MASK(value) (0 - (uint32_t)(value) % 2)

// Keeps the compiler from gathering loads early, for which there are no registers.
static inline void end_of_column(void) { __asm__ volatile("" : : : "memory"); }

// The sums of the REACH columns below the first, and of those from LENGTH up, must be zero.
__attribute__((noinline)) static void take_step(struct column* columns,
                                                const struct horner_step* step) {
  const uint32_t masks[] = MASKS_OF(step->words, mask_if_odd);
  const uint32_t bit = step->bit;
  const uint32_t carry_shift = 31 - step->exponent;
  struct shifter shifter = {0};
  for (struct column* top = columns + LENGTH + GROUP; top != columns; top -= GROUP) {
#pragma GCC unroll 32
    for (size_t time = 0; time < GROUP; ++time) {
      struct column* out = top - 1 - time;
      const uint32_t word = shift(&shifter, masks, time, out[-REACH].sum, out[FAR - REACH].sum);
      out->sum = word ^ out->element * bit ^ out->carry >> carry_shift;
      end_of_column();
    }
  }
}

// Adds X^EXCESS times a group of words to the start of the sum.
__attribute__((noinline)) static void add_times_excess(struct column* columns,
                                                       const struct column* group) {
  uint32_t words[GROUP];
  uint32_t below = 0;
#pragma GCC unroll 32
  for (size_t i = 0; i < GROUP; ++i) {
    const uint32_t carry = group[i].sum >> (32 - EXCESS % 32);
    words[i] = group[i].sum << EXCESS % 32 ^ carry ^ below;
    below = carry;
    end_of_column();
  }
  const uint32_t masks[] = MASKS_OF(EXCESS / 32, PUBLIC_MASK);
  struct shifter shifter = {0};
#pragma GCC unroll 64
  for (size_t time = 0; time < GROUP + REACH; ++time) {
    const size_t i = GROUP + REACH - 1 - time;
    const uint32_t lowest = i - REACH < GROUP ? words[i - REACH] : 0;
    const uint32_t far_above = i + FAR - REACH < GROUP ? words[i + FAR - REACH] : 0;
    columns[i].sum ^= shift(&shifter, masks, time, lowest, far_above);
    end_of_column();
  }
}

static inline void add_four(struct column* target, uint32_t a, uint32_t b, uint32_t c, uint32_t d) {
  target[0].sum ^= a;
  target[1].sum ^= b;
  target[2].sum ^= c;
  target[3].sum ^= d;
}

// Removes the words that a step pushed past the end. Z^LENGTH is X^EXCESS plus the lower terms of
// (Z + 1)^LENGTH, whose exponents are made of the bits of LENGTH.
static void wrap_overflow(struct column* columns) {
  add_times_excess(columns, columns + LENGTH);
  for (struct column* at = columns; at != columns + GROUP; at += 4) {
    struct column* overflow = as_base(at + LENGTH);
    const uint32_t a = overflow[0].sum;
    const uint32_t b = overflow[1].sum;
    const uint32_t c = overflow[2].sum;
    const uint32_t d = overflow[3].sum;
    overflow[0].sum = overflow[1].sum = overflow[2].sum = overflow[3].sum = 0;
#pragma GCC unroll 64
    for (size_t term = 0; term < LENGTH; term += GROUP) {
      if ((term & LENGTH) == term) add_four(as_base(at + term), a, b, c, d);
    }
  }
}

// The words before the steps and those after them share the columns' room. Going upwards, neither
// conversion overwrites what it has yet to read.
union workspace {
  struct column padded[COLUMNS];
  uint32_t words[3 * COLUMNS];
};

static void multiply(any_word element[ELEMENT_WORDS], const struct horner_step* steps,
                     size_t count) {
  union workspace room;
  uint32_t* words = room.words + 3 * COLUMNS - (LENGTH + 1);
  memcpy(words, element, ELEMENT_WORDS * sizeof *words);
  clear_words(words + ELEMENT_WORDS, LENGTH + 1 - ELEMENT_WORDS);
  change_basis(words);

  struct column* columns = room.padded + REACH;
  uint32_t below = 0;
  for (size_t i = 0; i <= ELEMENT_WORDS; ++i) {
    const uint32_t word = words[i];
    columns[i] = (struct column){0, word, (word ^ below) >> 1};
    below = word;
  }
  memset(room.padded, 0, REACH * sizeof *columns);
  memset(columns + ELEMENT_WORDS + 1, 0, (LENGTH + GROUP - ELEMENT_WORDS - 1) * sizeof *columns);

  for (size_t i = 0; i < count; ++i) {
    take_step(columns, &steps[i]);
    wrap_overflow(columns);
  }

  words = room.words;
#pragma GCC unroll 4
  for (size_t i = 0; i < LENGTH; ++i) words[i] = columns[i].sum;
  words[LENGTH] = 0;
  change_basis(words);
  reduce_into(element, words, LENGTH - ELEMENT_WORDS + 1);
}

void hqc_multiply_by_sparse(struct hqc_dense* elements, size_t count,
                            const struct hqc_sparse* factor) {
  PQVP_REGION_BEGIN("ring_product");
  struct horner_step steps[HORNER_MOST_STEPS];
  const size_t step_count = hqc_plan_horner(steps, factor, REACH);
  for (size_t i = 0; i < count; ++i) multiply(words_of(&elements[i]), steps, step_count);
  PQVP_REGION_END();
}

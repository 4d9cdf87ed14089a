// The dense ring product, by Toom's method with three parts: five products take the place of nine.
//
// With Y = X^32, the points are 0, 1, Y, 1 / Y and infinity. Multiplying by Y moves whole words,
// and the only division is by 1 + Y^2, which is a running sum.

#include "firmware/crypto/backends/bitmanip/common/instructions.h"
#include "firmware/crypto/backends/bitmanip/hqc/karatsuba.h"
#include "firmware/crypto/backends/software/hqc/element.h"

// A value at Y is two words longer than a part.
#define LEVEL_ABOVE(words) (3 * ((words) - 2))

enum {
  LEVELS = HQC_LEVEL == 5 ? 3 : 2,
  WORDS_1 = LEVEL_ABOVE(KARATSUBA_WORDS),
  WORDS_2 = LEVEL_ABOVE(WORDS_1),
  TOOM_WORDS = LEVELS == 3 ? LEVEL_ABOVE(WORDS_2) : WORDS_2,
  // Each level lengthens the top parts by two zeros, so an operand has this much room after it,
  // and a product twice as much.
  ROOM = 2 * LEVELS,
};

_Static_assert(TOOM_WORDS + 1 >= ELEMENT_WORDS, "One word at most is left over");

// A level's scratch is four rows. Each holds the two values at a point, or a product.
#define ROW_WORDS(words) (2 * ((words) / 3 + 2 + ROOM))
#define SCRATCH_WORDS(words) (4 * ROW_WORDS(words))

// Makes a0 + a1 + a2, a0 + a1 Y + a2 Y^2 and a0 Y^2 + a1 Y + a2, each in a row of its own. Then
// it lengthens a0 and a2 to match, at the cost of a1.
static void evaluate(uint32_t* restrict at_one, size_t row, uint32_t* restrict a0, size_t part) {
  uint32_t* const end = a0 + part;
  const uint32_t* a1 = end;
  const uint32_t* a2 = a1 + part;
  uint32_t* at_y = at_one + row;
  uint32_t* at_inverse = at_y + row;
  // What the words so far add to the next two of each value.
  uint32_t y[2] = {0};
  uint32_t inverse[2] = {0};
#pragma GCC unroll 4
  for (; a0 != end; a0 += 2, a1 += 2, a2 += 2, at_one += 2, at_y += 2, at_inverse += 2) {
    const uint32_t low[2] = {a0[0], a0[1]};
    const uint32_t middle[2] = {a1[0], a1[1]};
    const uint32_t high[2] = {a2[0], a2[1]};
    at_one[0] = low[0] ^ middle[0] ^ high[0];
    at_one[1] = low[1] ^ middle[1] ^ high[1];
    at_y[0] = low[0] ^ y[0];
    at_y[1] = low[1] ^ y[1] ^ middle[0];
    at_inverse[0] = high[0] ^ inverse[0];
    at_inverse[1] = high[1] ^ inverse[1] ^ middle[0];
    y[0] = high[0] ^ middle[1];
    y[1] = high[1];
    inverse[0] = low[0] ^ middle[1];
    inverse[1] = low[1];
  }
#pragma GCC unroll 2
  for (size_t i = 0; i < 2; ++i) {
    at_one[i] = end[i] = end[2 * part + i] = 0;
    at_y[i] = y[i];
    at_inverse[i] = inverse[i];
  }
}

// The product has parts c0 to c4, of which the first and last are known. Taking those from the
// three values leaves
//
//   c1 + c2 + c3,   Y (c1 + c2 Y + c3 Y^2)   and   Y (c1 Y^2 + c2 Y + c3).
//
// The last two give c1 + c3, and so the first gives c2. This replaces them with c2, c1 and c3.
static void interpolate(uint32_t* at_one, size_t row, const uint32_t* c0, size_t part) {
  enum { STEP = 4 };
  const uint32_t* c4 = c0 + 4 * part;
  uint32_t* at_y = at_one + row;
  uint32_t* at_inverse = at_y + row;
  // The latest words, by their index modulo STEP.
  uint32_t first[STEP] = {c0[0]};
  uint32_t last[STEP] = {c4[0]};
  uint32_t odd_sum[2] = {0};
  uint32_t c3[2] = {0};
  uint32_t c2 = 0;
  for (const uint32_t* end = c0 + 2 * part; c0 != end;
       c0 += STEP, c4 += STEP, at_one += STEP, at_y += STEP, at_inverse += STEP) {
#pragma GCC unroll 4
    for (size_t i = 0; i < STEP; ++i) {
      const size_t next = (i + 1) % STEP;
      const uint32_t rising = at_y[i + 1] ^ c0[i + 1] ^ last[next];
      const uint32_t falling = at_inverse[i + 1] ^ c4[i + 1] ^ first[next];
      first[next] = c0[i + 1];
      last[next] = c4[i + 1];
      const uint32_t c1 = rising ^ c2 ^ c3[i % 2];
      odd_sum[i % 2] ^= rising ^ falling;
      c2 = at_one[i] ^ first[i] ^ last[i] ^ odd_sum[i % 2];
      c3[i % 2] = c1 ^ odd_sum[i % 2];
      at_one[i] = c2;
      at_y[i] = c1;
      at_inverse[i] = c3[i % 2];
    }
  }
}

// out = a + b, where `out` may be `a`.
static void add_parts(uint32_t* out, const uint32_t* a, const uint32_t* b, size_t part) {
#pragma GCC unroll 8
  for (const uint32_t* end = a + part; a != end; out += 2, a += 2, b += 2) {
    const uint32_t sums[2] = {a[0] ^ b[0], a[1] ^ b[1]};
    out[0] = sums[0];
    out[1] = sums[1];
  }
}

// Spoils both operands.
static void toom(uint32_t* product, uint32_t* a, uint32_t* b, size_t words, uint32_t* scratch) {
  if (words == KARATSUBA_WORDS) {
    hqc_karatsuba_product(product, a, b);
    return;
  }
  const size_t part = words / 3;
  const size_t row = ROW_WORDS(words);
  uint32_t* const rest = scratch + 4 * row;
  evaluate(scratch + row, row, a, part);
  evaluate(scratch + row + row / 2, row, b, part);
  toom(product, a, b, part + 2, rest);
  toom(product + 4 * part, a + 2 * part, b + 2 * part, part + 2, rest);
  for (uint32_t* values = scratch + row; values != rest; values += row) {
    toom(values - row, values, values + row / 2, part + 2, rest);
  }
  interpolate(scratch, row, product, part);

  const uint32_t* const c2 = scratch;
  const uint32_t* const c1 = c2 + row;
  const uint32_t* const c3 = c1 + row;
  add_parts(product + part, product + part, c1, part);
  add_parts(product + 2 * part, c1 + part, c2, part);
  add_parts(product + 3 * part, c2 + part, c3, part);
  add_parts(product + 4 * part, product + 4 * part, c3 + part, part);
}

// Completes the product of elements that have one word more than TOOM_WORDS, with few bits in it.
static void add_last_words(uint32_t* restrict upper, const any_word* a, const any_word* b) {
  const uint32_t a_last = a[ELEMENT_WORDS - 1];
  const uint32_t b_last = b[ELEMENT_WORDS - 1];
  uint32_t carry = 0;
#pragma GCC unroll 8
  for (size_t i = 0; i < ELEMENT_WORDS - 1; ++i) {
    upper[i] ^= carry ^ carryless_low(a[i], b_last) ^ carryless_low(b[i], a_last);
    carry = carryless_high(a[i], b_last) ^ carryless_high(b[i], a_last);
  }
  upper[ELEMENT_WORDS - 1] = carry ^ carryless_low(a_last, b_last);
  upper[ELEMENT_WORDS] = carryless_high(a_last, b_last);
}

static __attribute__((noinline)) void multiply(struct hqc_dense* element,
                                               struct hqc_dense* factor) {
  uint32_t operands[2][TOOM_WORDS + ROOM];
  uint32_t product[2 * (TOOM_WORDS + ROOM)];
  uint32_t scratch[SCRATCH_WORDS(WORDS_1) + SCRATCH_WORDS(WORDS_2) +
                   (LEVELS == 3 ? SCRATCH_WORDS(TOOM_WORDS) : 0)];
  for (size_t i = 0; i < 2; ++i) {
    memcpy(operands[i], i == 0 ? element : factor, ELEMENT_WORDS * sizeof(uint32_t));
    clear_words(operands[i] + ELEMENT_WORDS, TOOM_WORDS + ROOM - ELEMENT_WORDS);
  }
  toom(product, operands[0], operands[1], TOOM_WORDS, scratch);
  if (TOOM_WORDS + 1 == ELEMENT_WORDS) {
    add_last_words(product + TOOM_WORDS, words_of(element), words_of(factor));
  }
  reduce_into(words_of(element), product, ELEMENT_WORDS);
}

void hqc_multiply_by_sparse(struct hqc_dense* elements, size_t count,
                            const struct hqc_sparse* factor) {
  struct hqc_dense dense = {{0}};
  PQVP_REGION_BEGIN("make_dense");
  hqc_add_sparse(&dense, factor);
  PQVP_REGION_END();
  PQVP_REGION_BEGIN("ring_product");
  for (; count > 0; --count) multiply(elements++, &dense);
  PQVP_REGION_END();
}

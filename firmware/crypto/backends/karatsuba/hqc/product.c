// The dense ring product: a few levels of Karatsuba, above the leaves that a back end supplies.

#include "firmware/crypto/backends/karatsuba/hqc/leaf.h"
#include "firmware/crypto/backends/software/hqc/element.h"

enum { PADDED_WORDS = LEAF_WORDS << KARATSUBA_LEVELS };

_Static_assert(PADDED_WORDS * 32 >= HQC_N, "The leaves cover an element");

// The loops below take a leaf's length at a time, unrolled.

// Adds the halves of both operands together, which hides the delay of the loads.
static void add_halves(uint32_t* sums, const uint32_t* a, const uint32_t* b, size_t half) {
  for (size_t start = 0; start < half; start += LEAF_WORDS) {
    const uint32_t* a_low = as_base(a + start);
    const uint32_t* a_high = as_base(a_low + half);
    const uint32_t* b_low = as_base(b + start);
    const uint32_t* b_high = as_base(b_low + half);
    uint32_t* a_sum = as_base(sums + start);
    uint32_t* b_sum = as_base(a_sum + half);
#pragma GCC unroll 36
    for (size_t i = 0; i < LEAF_WORDS; ++i) {
      const uint32_t b_word = b_low[i] ^ b_high[i];
      a_sum[i] = a_low[i] ^ a_high[i];
      b_sum[i] = b_word;
    }
  }
}

// Adds the sum of all three products to the middle two quarters of the outer ones.
static void combine(uint32_t* product, const uint32_t* middle, size_t half) {
  for (size_t start = 0; start < half; start += LEAF_WORDS) {
    const uint32_t* first = as_base(product + start);
    uint32_t* second = as_base(first + half);
    uint32_t* third = as_base(second + half);
    const uint32_t* fourth = as_base(third + half);
    const uint32_t* middle_low = as_base(middle + start);
    const uint32_t* middle_high = as_base(middle_low + half);
#pragma GCC unroll 36
    for (size_t i = 0; i < LEAF_WORDS; ++i) {
      const uint32_t shared = value_barrier(second[i] ^ third[i]);
      const uint32_t lower = first[i] ^ middle_low[i];
      const uint32_t upper = fourth[i] ^ middle_high[i];
      second[i] = shared ^ lower;
      third[i] = shared ^ upper;
    }
  }
}

// `scratch` has room for 2 `words`. The sums of halves borrow the product's place.
static void karatsuba(uint32_t* product, const uint32_t* a, const uint32_t* b, size_t words,
                      uint32_t* scratch) {
  if (words == LEAF_WORDS) {
    hqc_leaf_product(product, a, b);
    return;
  }
  const size_t half = words / 2;
  add_halves(product, a, b, half);
  karatsuba(scratch, product, product + half, half, scratch + words);
  karatsuba(product, a, b, half, scratch + words);
  karatsuba(product + words, a + half, b + half, half, scratch + words);
  combine(product, scratch, half);
}

static void pad(uint32_t padded[PADDED_WORDS], struct hqc_dense* element) {
  memcpy(padded, element->words, ELEMENT_WORDS * sizeof *padded);
  clear_words(padded + ELEMENT_WORDS, PADDED_WORDS - ELEMENT_WORDS);
}

static void multiply(struct hqc_dense* element, const uint32_t factor[PADDED_WORDS]) {
  uint32_t operand[PADDED_WORDS];
  uint32_t product[2 * PADDED_WORDS];
  uint32_t scratch[2 * PADDED_WORDS];
  pad(operand, element);
  karatsuba(product, operand, factor, PADDED_WORDS, scratch);
  reduce_into(words_of(element), product, ELEMENT_WORDS);
}

void hqc_multiply_by_sparse(struct hqc_dense* elements, size_t count,
                            const struct hqc_sparse* factor) {
  PQVP_REGION_BEGIN("make_dense");
  struct hqc_dense dense = {{0}};
  uint32_t padded[PADDED_WORDS];
  hqc_add_sparse(&dense, factor);
  pad(padded, &dense);
  PQVP_REGION_END();

  PQVP_REGION_BEGIN("ring_product");
  for (size_t i = 0; i < count; ++i) multiply(&elements[i], padded);
  PQVP_REGION_END();
}

// The dense ring product: a few levels of Karatsuba, above the leaves that a back end supplies.

#include "firmware/crypto/backends/karatsuba/hqc/leaf.h"
#include "firmware/crypto/backends/software/hqc/element.h"

enum { PADDED_WORDS = LEAF_WORDS << KARATSUBA_LEVELS, HALF = PADDED_WORDS / 2 };

_Static_assert(PADDED_WORDS * 32 >= HQC_N, "The leaves cover an element");

_Static_assert(2 * (HALF - LEAF_WORDS) <= ELEMENT_WORDS, "An element is scratch enough for halves");

// The loops below take a leaf's length at a time. A small form unrolls them less, so that they fit
// an instruction cache together with the leaf.
#ifdef KEM_SMALL
enum { UNROLLED = LEAF_WORDS % 5 == 0 ? 5 : 4 };
#else
enum { UNROLLED = LEAF_WORDS };
#endif

// Adds the halves of both operands together, which hides the delay of the loads. `sums` may be `a`.
static void add_halves(uint32_t* sums, const uint32_t* a, const uint32_t* b, size_t half) {
  for (size_t start = 0; start < half; start += LEAF_WORDS) {
    const uint32_t* a_low = as_base(a + start);
    const uint32_t* a_high = as_base(a_low + half);
    const uint32_t* b_low = as_base(b + start);
    const uint32_t* b_high = as_base(b_low + half);
    uint32_t* a_sum = as_base(sums + start);
    uint32_t* b_sum = as_base(a_sum + half);
#pragma GCC unroll UNROLLED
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
#pragma GCC unroll UNROLLED
    for (size_t i = 0; i < LEAF_WORDS; ++i) {
      const uint32_t shared = value_barrier(second[i] ^ third[i]);
      const uint32_t lower = first[i] ^ middle_low[i];
      const uint32_t upper = fourth[i] ^ middle_high[i];
      second[i] = shared ^ lower;
      third[i] = shared ^ upper;
    }
  }
}

// `scratch` has room for 2 (`words` - LEAF_WORDS). The sums of halves borrow the product's place.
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

union padded {
  struct hqc_dense element;
  uint32_t words[PADDED_WORDS];
};

// The top level saves memory: the element is the scratch, and the middle product overwrites the
// factor.
static __attribute__((noinline)) void multiply(struct hqc_dense* element, union padded* factor) {
  uint32_t a[PADDED_WORDS];
  uint32_t product[2 * PADDED_WORDS];
  uint32_t* b = factor->words;
  uint32_t* scratch = words_of(element);
  memcpy(a, element->words, ELEMENT_WORDS * sizeof *a);
  clear_words(a + ELEMENT_WORDS, PADDED_WORDS - ELEMENT_WORDS);
  karatsuba(product, a, b, HALF, scratch);
  karatsuba(product + PADDED_WORDS, a + HALF, b + HALF, HALF, scratch);
  add_halves(a, a, b, HALF);
  karatsuba(b, a, a + HALF, HALF, scratch);
  combine(product, b, HALF);
  reduce_into(words_of(element), product, ELEMENT_WORDS);
}

// Not inlined, so that a single product needs no room for the copy.
static __attribute__((noinline)) void multiply_by_copy(struct hqc_dense* element,
                                                       const union padded* factor) {
  union padded copy = *factor;
  multiply(element, &copy);
}

void hqc_multiply_by_sparse(struct hqc_dense* elements, size_t count,
                            const struct hqc_sparse* factor) {
  PQVP_REGION_BEGIN("make_dense");
  union padded dense = {.words = {0}};
  hqc_add_sparse(&dense.element, factor);
  PQVP_REGION_END();

  PQVP_REGION_BEGIN("ring_product");
  for (; count > 1; --count) multiply_by_copy(elements++, &dense);
  multiply(elements, &dense);
  PQVP_REGION_END();
}

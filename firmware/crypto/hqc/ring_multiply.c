// The designers' dense product: Karatsuba all the way down to single words.

#include "firmware/crypto/hqc/hooks.h"
#include "firmware/crypto/hqc/ring.h"

// A level takes four times its larger half. Rounding up adds under a word at each of ten levels.
enum { SCRATCH_WORDS = 4 * (HQC_RING_WORDS + 10) };

static void add_words(uint64_t* sum, const uint64_t* term, size_t words) {
  for (size_t i = 0; i < words; ++i) sum[i] ^= term[i];
}

// The low half has as many words as the high one, or one more.
static void add_halves(uint64_t* sum, const uint64_t* operand, size_t low, size_t high) {
  for (size_t i = 0; i < high; ++i) sum[i] = operand[i] ^ operand[low + i];
  if (high < low) sum[high] = operand[high];
}

static void karatsuba(uint64_t* product, const uint64_t* a, const uint64_t* b, size_t words,
                      uint64_t* scratch) {
  if (words == 1) {
    hqc_word_product(product, a[0], b[0]);
    return;
  }
  const size_t high = words / 2;
  const size_t low = words - high;
  uint64_t* a_sum = scratch;
  uint64_t* b_sum = a_sum + low;
  uint64_t* middle = b_sum + low;
  scratch = middle + 2 * low;

  karatsuba(product, a, b, low, scratch);
  karatsuba(product + 2 * low, a + low, b + low, high, scratch);
  add_halves(a_sum, a, low, high);
  add_halves(b_sum, b, low, high);
  karatsuba(middle, a_sum, b_sum, low, scratch);

  add_words(middle, product, 2 * low);
  add_words(middle, product + 2 * low, 2 * high);
  add_words(product + low, middle, 2 * low);
}

// X^n is 1, so the bits from n up are added to those from 0 up.
static void reduce(struct hqc_dense* out, const uint64_t product[2 * HQC_RING_WORDS]) {
  const uint64_t* upper = product + HQC_N / 64;
  for (size_t i = 0; i < HQC_RING_WORDS; ++i) {
    out->words[i] = product[i] ^ upper[i] >> HQC_N % 64 ^ upper[i + 1] << (64 - HQC_N % 64);
  }
  out->words[HQC_RING_WORDS - 1] &= HQC_LAST_WORD_MASK;
}

void hqc_ring_multiply(struct hqc_dense* out, const struct hqc_dense* a,
                       const struct hqc_dense* b) {
  uint64_t product[2 * HQC_RING_WORDS];
  uint64_t scratch[SCRATCH_WORDS];
  karatsuba(product, a->words, b->words, HQC_RING_WORDS, scratch);
  reduce(out, product);
}

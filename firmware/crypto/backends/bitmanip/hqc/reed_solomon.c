// The outer code on the carry-less multiplier. A word has room for a product of four elements, so
// most sums and products are reduced only when they are complete.

#include <string.h>

#include "firmware/crypto/backends/bitmanip/common/instructions.h"
#include "firmware/crypto/constant_time.h"
#include "firmware/crypto/hqc/gf256.h"

enum {
  CHECKS = HQC_RS_BYTES - HQC_MESSAGE_BYTES,
  CORRECTABLE = CHECKS / 2,
  TERMS = CORRECTABLE + 1,
  RECIPROCAL = 0x011c4b81,  // z^32 divided by the field's polynomial.
  Z_INVERSE = GF256_POLYNOMIAL >> 1,
};

// Barrett's quotient is exact for polynomials.
static inline uint32_t reduced(uint32_t word) {
  return word ^ carryless_low(carryless_high(word, RECIPROCAL), GF256_POLYNOMIAL);
}

static inline uint32_t times(uint32_t a, uint32_t b) { return reduced(carryless_low(a, b)); }

// The inverse is a^254. Each step takes a^(2^k - 1) to a^(2^(k + 1) - 1).
static inline uint32_t inverse_of(uint32_t a) {
  uint32_t power = a;
#pragma GCC unroll 6
  for (unsigned k = 1; k < 7; ++k) power = times(carryless_low(power, power), a);
  return times(power, power);
}

// Horner's rule, on every `stride`th term.
static inline __attribute__((always_inline)) uint32_t value_at(uint32_t point, const uint8_t* terms,
                                                               size_t count, size_t stride) {
  uint32_t value = 0;
#pragma GCC unroll 90
  for (size_t i = 0; i < count; ++i) {
    value = carryless_low(value, point) ^ terms[(count - 1 - i) * stride];
    if (i % 3 == 2 || i == count - 1) value = reduced(value);
  }
  return value;
}

void hqc_reed_solomon_encode(uint8_t codeword[HQC_RS_BYTES],
                             const uint8_t message[HQC_MESSAGE_BYTES]) {
  // Long division, with two unreduced terms in a word.
  enum { PAIRS = CHECKS / 2 };
  static const union {
    uint16_t terms[CHECKS + 1];
    uint32_t pairs[PAIRS];
  } generator = {{HQC_GENERATOR}};
  uint32_t remainder[PAIRS] = {0};
  for (size_t i = HQC_MESSAGE_BYTES; i-- > 0;) {
    const uint32_t quotient = reduced(remainder[PAIRS - 1] >> 16) ^ message[i];
    uint32_t below = 0;
#pragma GCC unroll 29
    for (size_t j = 0; j < PAIRS; ++j) {
      const uint32_t pair = remainder[j];
      remainder[j] = pack_halves(below, pair) ^ carryless_low(generator.pairs[j], quotient);
      below = pair >> 16;
    }
  }
  for (size_t j = 0; j < PAIRS; ++j) {
    codeword[2 * j] = (uint8_t)reduced(remainder[j] & 0xffff);
    codeword[2 * j + 1] = (uint8_t)reduced(remainder[j] >> 16);
  }
  memcpy(codeword + CHECKS, message, HQC_MESSAGE_BYTES);
}

// A term of the locator times the syndromes, which have CORRECTABLE zeros before them.
static uint32_t product_term(const uint8_t locator[TERMS], const uint8_t* syndrome) {
  uint32_t sum = 0;
#pragma GCC unroll 30
  for (size_t j = 0; j < TERMS; ++j) sum ^= carryless_low(locator[j], *(syndrome - j));
  return reduced(sum);
}

// Berlekamp-Massey. `correction` moves down its array by a term in each step, which multiplies it
// by Y. Terms past Y^CORRECTABLE arise only with too many errors.
static void find_locator(uint8_t locator[TERMS], const uint8_t* syndromes) {
  uint8_t corrections[CHECKS + TERMS] = {[CHECKS] = 1};
  uint32_t last_discrepancy = 1;
  uint32_t length = 0;
  for (uint32_t i = 0; i < CHECKS; ++i) {
    uint8_t* correction = corrections + CHECKS - 1 - i;
    const uint32_t discrepancy = product_term(locator, syndromes + i);
    const uint32_t scale = times(discrepancy, inverse_of(last_discrepancy));
    const uint32_t grows = mask_if_nonzero(discrepancy) & mask_if_negative(2 * length - i - 1);
#pragma GCC unroll 30
    for (size_t j = 0; j < TERMS; ++j) {
      const uint32_t term = locator[j];
      const uint32_t change = correction[j];
      locator[j] = (uint8_t)(term ^ times(change, scale));
      correction[j] = (uint8_t)choose(grows, term, change);
    }
    last_discrepancy = choose(grows, discrepancy, last_discrepancy);
    length = choose(grows, i + 1 - length, length);
  }
}

// Forney's formula. The locator's odd terms give its derivative.
static uint32_t error_at(uint32_t point, const uint8_t locator[TERMS],
                         const uint8_t evaluator[CORRECTABLE]) {
  const uint32_t square = times(point, point);
  const uint32_t even = value_at(square, locator, (TERMS + 1) / 2, 2);
  const uint32_t slope = value_at(square, locator + 1, TERMS / 2, 2);
  const uint32_t error = times(value_at(point, evaluator, CORRECTABLE, 1), inverse_of(slope));
  return error & mask_if_equal(even, times(slope, point));
}

void hqc_reed_solomon_decode(uint8_t message[HQC_MESSAGE_BYTES],
                             const uint8_t received[HQC_RS_BYTES]) {
  uint8_t padded[CORRECTABLE + CHECKS] = {0};
  uint8_t* const syndromes = padded + CORRECTABLE;
  uint32_t root = 1;
  uint32_t point = 1;
  for (size_t i = 0; i < CHECKS; ++i) {
    root = times(root, GF256_Z);
    point = times(point, Z_INVERSE);
    __asm__ volatile("" : : : "memory");  // Or the compiler copies all the bytes to the stack.
    syndromes[i] = (uint8_t)value_at(root, received, HQC_RS_BYTES, 1);
  }

  uint8_t locator[TERMS] = {1};
  uint8_t evaluator[CORRECTABLE];
  find_locator(locator, syndromes);
  for (size_t i = 0; i < CORRECTABLE; ++i)
    evaluator[i] = (uint8_t)product_term(locator, syndromes + i);
  for (size_t i = 0; i < HQC_MESSAGE_BYTES; ++i, point = times(point, Z_INVERSE)) {
    message[i] = received[CHECKS + i] ^ (uint8_t)error_at(point, locator, evaluator);
  }
}

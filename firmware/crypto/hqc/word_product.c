// The designers' round-4 method, which TYRCA's R-Unit replaces: four bits of `a` at a time, from a
// table of the multiples of `b`. It is written for 64-bit machines, and works in 64 bits
// throughout.

#include "firmware/crypto/constant_time.h"
#include "firmware/crypto/hqc/hooks.h"

enum { DIGIT_BITS = 4, DIGITS = 1 << DIGIT_BITS, TABLE_BITS = 64 - DIGIT_BITS };

// Reads every entry, so that no address depends on the digit.
static uint64_t look_up(const uint64_t table[DIGITS], uint64_t digit) {
  uint64_t entry = 0;
  for (uint64_t i = 0; i < DIGITS; ++i) entry ^= table[i] & mask64_if_equal(digit, i);
  return entry;
}

void hqc_word_product(uint64_t product[2], uint64_t a, uint64_t b) {
  // The top bits of b stay out of the table, so that every multiple fits in a word.
  const uint64_t b_low = b & UINT64_MAX >> DIGIT_BITS;
  uint64_t multiples[DIGITS];
  multiples[0] = 0;
  for (size_t i = 0; i < DIGITS; i += 2) {
    multiples[i] = multiples[i / 2] << 1;
    multiples[i + 1] = multiples[i] ^ b_low;
  }

  uint64_t low = look_up(multiples, a % DIGITS);
  uint64_t high = 0;
  for (unsigned shift = DIGIT_BITS; shift < 64; shift += DIGIT_BITS) {
    const uint64_t multiple = look_up(multiples, (a >> shift) % DIGITS);
    low ^= multiple << shift;
    high ^= multiple >> (64 - shift);
  }

  for (unsigned shift = TABLE_BITS; shift < 64; ++shift) {
    const uint64_t multiple = a & mask64_if_odd(b >> shift);
    low ^= multiple << shift;
    high ^= multiple >> (64 - shift);
  }
  product[0] = low;
  product[1] = high;
}

// The designers' method, which TYRCA's RS-decoder unit replaces: a carry-less product, then a
// general reduction that finds the polynomial's taps anew each time.

#include "firmware/crypto/constant_time.h"
#include "firmware/crypto/hqc/gf256.h"

static uint32_t carryless_product(uint32_t a, uint32_t b) {
  uint32_t product = 0;
  for (unsigned i = 0; i < 8; ++i) product ^= b << i & mask_if_odd(a >> i);
  return product;
}

static unsigned count_trailing_zeros(uint32_t halfword) {
  unsigned count = 0;
  uint32_t all_zero = 1;
  for (unsigned i = 0; i < 16; ++i) {
    all_zero &= ~halfword >> i;
    count += all_zero;
  }
  return count;
}

// Replaces z^8 by the polynomial's lower terms, which takes four off the degree.
static uint32_t fold(uint32_t x) {
  const uint32_t high = x >> 8;
  x &= 0xff;
  for (uint32_t taps = GF256_POLYNOMIAL & 0xff; taps != 0; taps &= taps - 1) {
    x ^= high << count_trailing_zeros(taps);
  }
  return x;
}

uint8_t gf256_multiply(uint8_t a, uint8_t b) {
  return (uint8_t)fold(fold(carryless_product(a, b)));
}

#include "firmware/crypto/mceliece/field.h"

// Replaces z^m by z^3 + 1 (m = 12) or by z^4 + z^3 + z + 1 (m = 13).
static uint32_t fold(uint32_t polynomial) {
  const uint32_t high = polynomial >> MCELIECE_M;
  uint32_t folded = polynomial % MCELIECE_Q ^ high ^ high << 3;
  if (MCELIECE_M == 13) folded ^= high << 1 ^ high << 4;
  return folded;
}

static gf reduce(uint32_t product) { return (gf)fold(fold(product)); }

gf gf_multiply(gf a, gf b) {
  // An integer product with a single bit has no carries, and `mul` has a fixed latency.
  uint32_t product = 0;
  for (unsigned i = 0; i < MCELIECE_M; ++i) product ^= a * (b & 1U << i);
  return reduce(product);
}

gf gf_square(gf a) {
  // Squaring moves bit i to bit 2i.
  uint32_t spread = a;
  spread = (spread | spread << 8) & 0x00ff00ff;
  spread = (spread | spread << 4) & 0x0f0f0f0f;
  spread = (spread | spread << 2) & 0x33333333;
  spread = (spread | spread << 1) & 0x55555555;
  return reduce(spread);
}

// From a^(2^i - 1) and a^(2^j - 1), makes a^(2^(i+j) - 1).
static gf join_powers(gf ones_i, gf ones_j, unsigned j) {
  for (unsigned step = 0; step < j; ++step) ones_i = gf_square(ones_i);
  return gf_multiply(ones_i, ones_j);
}

// The inverse is a^(2^m - 2), whose exponent is m - 1 ones and a zero.
gf gf_inverse(gf a) {
  const gf ones2 = join_powers(a, a, 1);
  const gf ones4 = join_powers(ones2, ones2, 2);
  const gf ones8 = join_powers(ones4, ones4, 4);
  if (MCELIECE_M == 13) return gf_square(join_powers(ones8, ones4, 4));
  return gf_square(join_powers(join_powers(ones8, ones2, 2), a, 1));
}

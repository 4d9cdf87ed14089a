#include "firmware/crypto/backends/software/hqc/lanes.h"

#include "firmware/crypto/constant_time.h"
#include "firmware/crypto/hqc/gf256.h"

static inline uint32_t broadcast_bit(uint32_t byte, unsigned bit) {
  return value_barrier((uint32_t)((int32_t)(byte << (31 - bit)) >> 31));
}

// Unlike an assignment, this lets a local variable live in registers.
static inline void copy(struct lanes* out, const struct lanes* in) {
#pragma GCC unroll 8
  for (unsigned b = 0; b < PLANES; ++b) out->planes[b] = value_barrier(in->planes[b]);
}

void hqc_lanes_from_bytes(struct lanes* out, const uint8_t* bytes, size_t count) {
  struct lanes result;
#pragma GCC unroll 8
  for (unsigned b = 0; b < PLANES; ++b) result.planes[b] = 0;
  for (size_t lane = 0; lane < count; ++lane) {
#pragma GCC unroll 8
    for (unsigned b = 0; b < PLANES; ++b) result.planes[b] |= (bytes[lane] >> b & 1U) << lane;
  }
  copy(out, &result);
}

void hqc_lanes_of_powers(struct lanes* out, uint32_t first, bool descending) {
  uint8_t powers[LANES];
  uint32_t power = 1;
  for (uint32_t exponent = 0; exponent < first + LANES; ++exponent) {
    if (exponent >= first) powers[exponent - first] = (uint8_t)power;
    power = descending ? (power ^ (power & 1) * GF256_POLYNOMIAL) >> 1
                       : power << 1 ^ (power >> 7) * GF256_POLYNOMIAL;
  }
  hqc_lanes_from_bytes(out, powers, LANES);
}

uint8_t hqc_lane(const struct lanes* in, size_t lane) {
  uint32_t byte = 0;
#pragma GCC unroll 8
  for (unsigned b = 0; b < PLANES; ++b) byte |= (in->planes[b] >> lane & 1) << b;
  return (uint8_t)byte;
}

// Folding a plane to half its width leaves room for another, until each has one bit of a byte.
uint8_t hqc_lanes_sum(const struct lanes* in) {
  static const uint32_t lower_halves[] = {0x55555555, 0x33333333, 0x0f0f0f0f};
  struct lanes folded;
  copy(&folded, in);
  uint32_t* words = folded.planes;
#pragma GCC unroll 3
  for (unsigned level = 0; level < 3; ++level) {
    const unsigned width = 1U << level;
#pragma GCC unroll 4
    for (unsigned i = 0; i < PLANES; i += 2 * width) {
      words[i] = choose(lower_halves[level], words[i] ^ words[i] >> width,
                        words[i + width] ^ words[i + width] << width);
    }
  }
  words[0] ^= words[0] >> 16;
  return (uint8_t)(words[0] ^ words[0] >> 8);
}

// Adds `a` to the sum in the lanes of `mask`, and then multiplies `a` by z.
static inline void add_and_double(struct lanes* sum, struct lanes* a, uint32_t mask) {
  const uint32_t top = a->planes[PLANES - 1];
#pragma GCC unroll 8
  for (unsigned b = PLANES; b-- > 0;) {
    sum->planes[b] ^= a->planes[b] & mask;
    // Without this barrier the compiler makes all the products first, and spills them.
    __asm__ volatile("" : "+r"(sum->planes[b]));
    a->planes[b] = (b > 0 ? a->planes[b - 1] : 0) ^ (GF256_POLYNOMIAL >> b & 1 ? top : 0);
  }
}

void hqc_lanes_multiply_add(struct lanes* out, const struct lanes* a, const struct lanes* b,
                            uint32_t addend) {
  struct lanes multiple;
  struct lanes sum;
  copy(&multiple, a);
#pragma GCC unroll 8
  for (unsigned i = 0; i < PLANES; ++i) sum.planes[i] = broadcast_bit(addend, i);
#pragma GCC unroll 8
  for (unsigned i = 0; i < PLANES; ++i) add_and_double(&sum, &multiple, b->planes[i]);
  copy(out, &sum);
}

void hqc_lanes_scale_add(struct lanes* out, const struct lanes* a, uint32_t factor,
                         const struct lanes* addend) {
  struct lanes multiple;
  struct lanes sum;
  copy(&multiple, a);
  copy(&sum, addend);
#pragma GCC unroll 8
  for (unsigned i = 0; i < PLANES; ++i) add_and_double(&sum, &multiple, broadcast_bit(factor, i));
  copy(out, &sum);
}

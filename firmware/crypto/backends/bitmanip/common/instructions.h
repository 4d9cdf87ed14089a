#pragma once

// Instructions of Zbb, Zbc and Zbkb that the compilers do not choose by themselves. The minima and
// maxima are here because C's might become branches.

#include <stdint.h>

#define UNARY_INSTRUCTION(name, mnemonic)                \
  static inline uint32_t name(uint32_t a) {              \
    uint32_t result;                                     \
    __asm__(mnemonic " %0, %1" : "=r"(result) : "r"(a)); \
    return result;                                       \
  }

#define BINARY_INSTRUCTION(name, mnemonic)                           \
  static inline uint32_t name(uint32_t a, uint32_t b) {              \
    uint32_t result;                                                 \
    __asm__(mnemonic " %0, %1, %2" : "=r"(result) : "r"(a), "r"(b)); \
    return result;                                                   \
  }

UNARY_INSTRUCTION(unzip, "unzip")  // The even bits go to the low half, and the odd to the high.
UNARY_INSTRUCTION(zip, "zip")
BINARY_INSTRUCTION(pack_halves, "pack")  // The low halves of `a` and, above it, of `b`.
BINARY_INSTRUCTION(carryless_low, "clmul")
BINARY_INSTRUCTION(carryless_high, "clmulh")
BINARY_INSTRUCTION(signed_min, "min")
BINARY_INSTRUCTION(signed_max, "max")
BINARY_INSTRUCTION(unsigned_min, "minu")

static inline uint32_t rotate_left(uint32_t word, unsigned bits) {
  return word << bits % 32 | word >> (32 - bits) % 32;
}

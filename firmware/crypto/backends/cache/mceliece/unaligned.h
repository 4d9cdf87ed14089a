#pragma once

// Words at any address. The core takes one more cycle for a misaligned one, where the compiler
// would go byte by byte.

#include <stddef.h>
#include <stdint.h>

static inline uint32_t load_anywhere(const uint8_t* bytes) {
  uint32_t word;
  __asm__("lw %0, %1" : "=r"(word) : "m"(*(const uint8_t(*)[4])bytes));
  return word;
}

// NOLINTNEXTLINE(readability-non-const-parameter): the assembly writes through it.
static inline void store_anywhere(uint8_t* bytes, uint32_t word) {
  __asm__("sw %1, %0" : "=m"(*(uint8_t(*)[4])bytes) : "r"(word));
}

// `bytes` is a multiple of four.
void copy_words(void* out, const void* in, size_t bytes);

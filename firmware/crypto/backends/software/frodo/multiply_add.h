#pragma once

#include <stdint.h>

// Left to itself, the compiler gathers an unrolled loop's products first and runs out of registers.
static inline __attribute__((always_inline)) uint32_t multiply_add(uint32_t sum, uint32_t a,
                                                                   uint32_t b) {
  uint32_t product;
  __asm__ volatile("mul %0, %1, %2" : "=r"(product) : "r"(a), "r"(b));
  __asm__ volatile("add %0, %0, %1" : "+r"(sum) : "r"(product));
  return sum;
}

// Keeps an unrolled loop stepping one pointer, where the compiler would keep one for each pass.
static inline __attribute__((always_inline)) const void* step_pointer(const void* pointer,
                                                                      uintptr_t bytes) {
  pointer = (const uint8_t*)pointer + bytes;
  __asm__("" : "+r"(pointer));
  return pointer;
}

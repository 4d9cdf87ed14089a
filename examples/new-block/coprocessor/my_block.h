#pragma once

// The driver of my_block.

#include <stdint.h>

// The product of the low halves, modulo the block's modulus.
static inline uint32_t my_block_multiply(uint32_t a, uint32_t b) {
  uint32_t product;
  // The numbers are the opcode, funct3 and funct7.
  __asm__ volatile(".insn r 0x2b, 0, 0, %0, %1, %2" : "=r"(product) : "r"(a), "r"(b));
  return product;
}

#pragma once

// What the vector kernels of HQC share.

#include <pqvp/vector.h>
#include <stdint.h>

// As PQVP_VECTOR_ASM, for instructions that write a scalar to %0.
#define HQC_VECTOR_READ(result, instructions, ...)                                      \
  __asm__ volatile(".option push\n.option arch, +zve32x\n" instructions "\n.option pop" \
                   : "=&r"(result)                                                      \
                   : __VA_ARGS__                                                        \
                   : "memory")

// Turns the unit on. The kernels count on a VLEN of at least 128, and the program stops otherwise.
void hqc_vector_start(void);

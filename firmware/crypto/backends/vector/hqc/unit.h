#pragma once

// What the vector kernels of HQC share. They count on a VLEN of at least 128.

#include <stdint.h>

#include "firmware/crypto/backends/vector/common/assembly.h"

// As PQVP_VECTOR_ASM, for instructions that write a scalar to %0.
#define HQC_VECTOR_READ(result, instructions, ...)                                      \
  __asm__ volatile(".option push\n.option arch, +zve32x\n" instructions "\n.option pop" \
                   : "=&r"(result)                                                      \
                   : __VA_ARGS__                                                        \
                   : "memory")

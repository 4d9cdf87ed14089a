#pragma once

#include <stddef.h>

#include "firmware/crypto/backends/vector/common/assembly.h"

// As PQVP_VECTOR_ASM, for instructions that write a scalar to %0.
#define VECTOR_RESULT(instructions, ...)                                                  \
  __extension__({                                                                         \
    size_t result;                                                                        \
    __asm__ volatile(".option push\n.option arch, +zve32x\n" instructions "\n.option pop" \
                     : "=r"(result)                                                       \
                     : __VA_ARGS__);                                                      \
    result;                                                                               \
  })

// Sets the vector type, as in "e16, m2", and returns how many of `wanted` elements fit.
#define SET_VECTOR_LENGTH(type, wanted) \
  VECTOR_RESULT("vsetvli %0, %1, " type ", ta, mu", "r"(wanted))

static inline size_t register_bytes(void) { return VECTOR_RESULT("csrr %0, vlenb", "i"(0)); }

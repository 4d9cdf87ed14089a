#pragma once

#include <stddef.h>

// As PQVP_VECTOR_ASM, for instructions that write a scalar to %0.
#define VECTOR_RESULT(instructions, ...)                                                  \
  __extension__({                                                                         \
    size_t result;                                                                        \
    __asm__ volatile(".option push\n.option arch, +zve32x\n" instructions "\n.option pop" \
                     : "=r"(result)                                                       \
                     : __VA_ARGS__);                                                      \
    result;                                                                               \
  })

// Sets the vector type, and returns how many of the elements that are left the unit will take.
#define STRIP_LENGTH(type, left) VECTOR_RESULT("vsetvli %0, %1, " type ", ta, mu", "r"(left))

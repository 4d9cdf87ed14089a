#pragma once

#include <pqvp/vector.h>
#include <stddef.h>

enum { MAX_REGISTER_WORDS = 4096 / 32 };  // At the largest `vector.vlen`.

// Sets the vector type, as in "e16, m2", and returns how many of `wanted` elements fit.
#define SET_VECTOR_LENGTH(type, wanted)                                           \
  __extension__({                                                                 \
    size_t granted;                                                               \
    __asm__ volatile(".option push\n.option arch, +zve32x\nvsetvli %0, %1, " type \
                     ", ta, mu\n"                                                 \
                     ".option pop"                                                \
                     : "=r"(granted)                                              \
                     : "r"(wanted));                                              \
    granted;                                                                      \
  })

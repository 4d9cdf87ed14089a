#pragma once

// The vector unit (Zve32x).

#include <pqvp/csr.h>

enum { PQVP_MSTATUS_VS_INITIAL = 1 << 9 };

// Call this before the first vector instruction. Calling it again is harmless.
static inline void pqvp_vector_enable(void) { PQVP_CSR_SET(mstatus, PQVP_MSTATUS_VS_INITIAL); }

// Vector instructions, and then their inputs, in a file that is compiled for a scalar core:
//
//   PQVP_VECTOR_ASM("vle32.v v8, (%0)", "r"(words));
//
// The compiler keeps these statements in order. It has no vector registers of its own, so vl, vtype
// and v0 to v31 last from one statement to the next.
#define PQVP_VECTOR_ASM(instructions, ...)                                              \
  __asm__ volatile(".option push\n.option arch, +zve32x\n" instructions "\n.option pop" \
                   :                                                                    \
                   : __VA_ARGS__                                                        \
                   : "memory")

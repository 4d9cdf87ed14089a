#pragma once

// The compute cache's instructions, one function each. docs/reference/blocks/cache.md gives their
// meaning.
//
// `lines` is 1 to CACHE_MAX_LINES; any other count is an illegal instruction. The count is part of
// the instruction word, so a constant gives the bare instruction, and any other costs a call.

#include <pqvp/encodings/cache.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#define CACHE_INLINE static inline __attribute__((always_inline))

// `any_count` is the function in cache.S that issues this operation for a count in a register.
#define CACHE_ISSUE(opcode, operation, any_count, d, a, b, lines)              \
  do {                                                                         \
    extern void any_count(void*, uintptr_t, uintptr_t, size_t);                \
    if (__builtin_constant_p(lines) && (lines) - 1 < CACHE_MAX_LINES) {        \
      __asm__ volatile(".insn r4 %0, %1, %2, x%3, %z4, %z5, %z6"               \
                       :                                                       \
                       : "i"(opcode), "i"(operation), "i"(((lines) - 1) / 32), \
                         "i"(((lines) - 1) % 32), "rJ"(a), "rJ"(b), "rJ"(d)    \
                       : "memory");                                            \
    } else {                                                                   \
      any_count(d, (uintptr_t)(a), (uintptr_t)(b), lines);                     \
    }                                                                          \
  } while (0)

// The geometry. Lines share bit lines if they are a whole number of rows apart.

CACHE_INLINE size_t cache_info(uint32_t question) {
  size_t answer;
  __asm__ volatile(".insn r4 %1, %2, 0, %0, %z3, x0, x0"
                   : "=r"(answer)
                   : "i"(CACHE_OPCODE_LINES), "i"(CACHE_CINFO), "rJ"(question));
  return answer;
}

CACHE_INLINE size_t cache_line_bytes(void) { return cache_info(CACHE_INFO_LINE_BYTES); }
CACHE_INLINE size_t cache_row_lines(void) { return cache_info(CACHE_INFO_ROW_LINES); }
CACHE_INLINE size_t cache_total_bytes(void) { return cache_info(CACHE_INFO_CACHE_BYTES); }

// Operations on whole lines.

CACHE_INLINE void cache_copy(void* d, const void* a, size_t lines) {
  CACHE_ISSUE(CACHE_OPCODE_LINES, CACHE_CCPY, pqvp_ccpy, d, a, 0, lines);
}

CACHE_INLINE bool cache_differ(const void* a, const void* b, size_t lines) {
  uint32_t differ;
  __asm__ volatile(".insn r4 %1, %2, 0, %0, %3, %4, %5"
                   : "=r"(differ)
                   : "i"(CACHE_OPCODE_LINES), "i"(CACHE_CCMP), "r"(a), "r"(b), "r"(lines)
                   : "memory");
  return differ != 0;
}

CACHE_INLINE void cache_and(void* d, const void* a, const void* b, size_t lines) {
  CACHE_ISSUE(CACHE_OPCODE_LINES, CACHE_CAND, pqvp_cand, d, a, b, lines);
}

CACHE_INLINE void cache_or(void* d, const void* a, const void* b, size_t lines) {
  CACHE_ISSUE(CACHE_OPCODE_LINES, CACHE_COR, pqvp_cor, d, a, b, lines);
}

CACHE_INLINE void cache_xor(void* d, const void* a, const void* b, size_t lines) {
  CACHE_ISSUE(CACHE_OPCODE_LINES, CACHE_CXOR, pqvp_cxor, d, a, b, lines);
}

CACHE_INLINE void cache_not(void* d, const void* a, size_t lines) {
  CACHE_ISSUE(CACHE_OPCODE_LINES, CACHE_CNOT, pqvp_cnot, d, a, 0, lines);
}

// All zeros if `value` is 0, else all ones. The time does not depend on which.
CACHE_INLINE void cache_set(void* d, uint32_t value, size_t lines) {
  CACHE_ISSUE(CACHE_OPCODE_LINES, CACHE_CSET, pqvp_cset, d, value, 0, lines);
}

// Bit arrays. `lines` is the length of one plane.

CACHE_INLINE void cache_array_configure(uint32_t bits, uint32_t polynomial) {
  __asm__ volatile(".insn r4 %0, %1, 0, x0, %z2, %z3, x0"
                   :
                   : "i"(CACHE_OPCODE_ARRAYS), "i"(CACHE_BA_CONFIG), "rJ"(bits), "rJ"(polynomial)
                   : "memory");
}

CACHE_INLINE void cache_array_add(void* d, const void* a, const void* b, size_t lines) {
  CACHE_ISSUE(CACHE_OPCODE_ARRAYS, CACHE_BA_ADD, pqvp_ba_add, d, a, b, lines);
}

CACHE_INLINE void cache_array_multiply(void* d, const void* a, const void* b, size_t lines) {
  CACHE_ISSUE(CACHE_OPCODE_ARRAYS, CACHE_BA_MUL, pqvp_ba_mul, d, a, b, lines);
}

CACHE_INLINE void cache_array_gf_multiply(void* d, const void* a, const void* b, size_t lines) {
  CACHE_ISSUE(CACHE_OPCODE_ARRAYS, CACHE_BA_GFMUL, pqvp_ba_gfmul, d, a, b, lines);
}

CACHE_INLINE void cache_to_planes(void* planes, const void* numbers, size_t lines) {
  CACHE_ISSUE(CACHE_OPCODE_ARRAYS, CACHE_TO_PLANES, pqvp_ba_to_planes, planes, numbers, 0, lines);
}

CACHE_INLINE void cache_from_planes(void* numbers, const void* planes, size_t lines) {
  CACHE_ISSUE(CACHE_OPCODE_ARRAYS, CACHE_FROM_PLANES, pqvp_ba_from_planes, numbers, planes, 0,
              lines);
}

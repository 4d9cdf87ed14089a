#pragma once

// The C-SRAM's instructions, one function each. docs/reference/blocks/csram.md gives their meaning.
//
// Operands are line numbers below CSRAM_MAX_LINES, with the destination first. An instruction is
// one store, and constant operands give a constant address and word. The compiler keeps it in order
// with all loads and stores.
//
//   static uint16_t a[8] PQVP_CSRAM_DATA = {1, 2, 3, 4, 5, 6, 7, 8};
//   static uint16_t squares[8] PQVP_CSRAM_UNINITIALIZED;
//   csram_multiply16(csram_line_of(squares), csram_line_of(a), csram_line_of(a));

#include <pqvp/board.h>
#include <pqvp/encodings/csram.h>
#include <stdint.h>

// A platform may have moved the block.
#ifdef PQVP_PLATFORM
enum { CSRAM_INSTRUCTION_OFFSET = CSRAM_INSTRUCTION_BASE - CSRAM_MEMORY_BASE };
#undef CSRAM_MEMORY_BASE
#undef CSRAM_INSTRUCTION_BASE
#ifdef PQVP_CSRAM_BASE
#define CSRAM_MEMORY_BASE PQVP_CSRAM_BASE
#else
#define CSRAM_MEMORY_BASE PQVP_ABSENT(csram)
#endif
#define CSRAM_INSTRUCTION_BASE ((uint32_t)CSRAM_MEMORY_BASE + CSRAM_INSTRUCTION_OFFSET)
#endif

// These put a static variable in the C-SRAM, at the start of a line. The linker fills it from line
// 0 up. The first kind gets its initial value. Nothing writes the second, which starts as zero.
#define PQVP_CSRAM_DATA __attribute__((section(".data.pqvp.csram"), aligned(CSRAM_LINE_BYTES)))
#define PQVP_CSRAM_UNINITIALIZED \
  __attribute__((section(".bss.pqvp.csram"), aligned(CSRAM_LINE_BYTES)))

#define CSRAM_INLINE static inline __attribute__((always_inline))

// The line that holds an address in the C-SRAM.
CSRAM_INLINE uint32_t csram_line_of(const volatile void* address) {
  return ((uintptr_t)address - CSRAM_MEMORY_BASE) / CSRAM_LINE_BYTES;
}

CSRAM_INLINE void* csram_address_of(uint32_t line) {
  // NOLINTNEXTLINE(performance-no-int-to-ptr): a device.
  return (void*)(CSRAM_MEMORY_BASE + line * CSRAM_LINE_BYTES);
}

// Fields are added rather than ORed, which lets a loop step through lines with one addition.
CSRAM_INLINE void csram_issue(uint32_t opcode, uint32_t d, uint32_t operands) {
  volatile uint32_t* address = pqvp_register32(
      CSRAM_INSTRUCTION_BASE + (opcode << CSRAM_OPCODE_SHIFT) + (d << CSRAM_DESTINATION_SHIFT));
  __asm__ volatile("sw %z1, %0" : "=m"(*address) : "rJ"(operands) : "memory");
}

// One definition for each way to pass operands.
#define CSRAM_D_VALUE(name, opcode) \
  CSRAM_INLINE void csram_##name(uint32_t d, uint32_t value) { csram_issue(opcode, d, value); }
#define CSRAM_D_A(name, opcode) \
  CSRAM_INLINE void csram_##name(uint32_t d, uint32_t a) { csram_issue(opcode, d, a); }
#define CSRAM_D_A_BITS(name, opcode)                                      \
  CSRAM_INLINE void csram_##name(uint32_t d, uint32_t a, uint16_t bits) { \
    csram_issue(opcode, d, a + ((uint32_t)bits << 16));                   \
  }
#define CSRAM_D_A_B(name, opcode)                                      \
  CSRAM_INLINE void csram_##name(uint32_t d, uint32_t a, uint32_t b) { \
    csram_issue(opcode, d, a + (b << 16));                             \
  }

// A lane operation has three functions, as in csram_add8, csram_add16 and csram_add32.
// clang-format off
#define CSRAM_LANES(define, name, operation)      \
  define(name##8, CSRAM_LANES8 + (operation))     \
  define(name##16, CSRAM_LANES16 + (operation))   \
  define(name##32, CSRAM_LANES32 + (operation))
// clang-format on

CSRAM_LANES(CSRAM_D_VALUE, broadcast, CSRAM_BROADCAST)
CSRAM_LANES(CSRAM_D_A_BITS, shift_left, CSRAM_SHIFT_LEFT)
CSRAM_LANES(CSRAM_D_A_BITS, shift_right, CSRAM_SHIFT_RIGHT)
CSRAM_LANES(CSRAM_D_A, absolute, CSRAM_ABSOLUTE)
CSRAM_LANES(CSRAM_D_A_B, add, CSRAM_ADD)
CSRAM_LANES(CSRAM_D_A_B, subtract, CSRAM_SUBTRACT)
CSRAM_LANES(CSRAM_D_A_B, add_saturated, CSRAM_ADD_SATURATED)
CSRAM_LANES(CSRAM_D_A_B, subtract_saturated, CSRAM_SUBTRACT_SATURATED)
CSRAM_LANES(CSRAM_D_A_B, multiply, CSRAM_MULTIPLY)
CSRAM_LANES(CSRAM_D_A_B, multiply_add, CSRAM_MULTIPLY_ADD)
CSRAM_LANES(CSRAM_D_A_B, compare, CSRAM_COMPARE)

// `b` holds the flags of a comparison.
CSRAM_LANES(CSRAM_D_A_B, copy_if_eq, CSRAM_COPY_IF_EQ)
CSRAM_LANES(CSRAM_D_A_B, copy_if_ge, CSRAM_COPY_IF_GE)
CSRAM_LANES(CSRAM_D_A_B, copy_if_gt, CSRAM_COPY_IF_GT)
CSRAM_LANES(CSRAM_D_A_B, copy_if_le, CSRAM_COPY_IF_LE)
CSRAM_LANES(CSRAM_D_A_B, copy_if_lt, CSRAM_COPY_IF_LT)
CSRAM_LANES(CSRAM_D_A_B, copy_if_ne, CSRAM_COPY_IF_NE)

// Whole lines.
CSRAM_D_A(copy, CSRAM_COPY)
CSRAM_D_A(not, CSRAM_NOT)
CSRAM_D_A(or_reduce, CSRAM_OR_REDUCE)
CSRAM_D_A(swap32, CSRAM_SWAP32)
CSRAM_D_A(swap64, CSRAM_SWAP64)
CSRAM_D_A_B(and, CSRAM_AND)
CSRAM_D_A_B(or, CSRAM_OR)
CSRAM_D_A_B(xor, CSRAM_XOR)
CSRAM_D_A_B(nand, CSRAM_NAND)
CSRAM_D_A_B(nor, CSRAM_NOR)
CSRAM_D_A_B(xnor, CSRAM_XNOR)

#undef CSRAM_D_VALUE
#undef CSRAM_D_A
#undef CSRAM_D_A_BITS
#undef CSRAM_D_A_B
#undef CSRAM_LANES

// The functions and the workspace of rows.h, for any source of a row's words.
//
// A multiply-accumulate keeps the C-SRAM busy for three cycles, and the core for one or two. In the
// others, the core brings in the next line of the row. Only two lines of it are there at a time.
//
// The including file defines `fetch register, word`, which may use a0.

#include <pqvp/encodings/csram.h>

  .equ ROW_LINES, FRODO_N / 8

  // The workspace, in lines.
  .equ PASSING, 0
  .equ SHORT_SIDE, 2
  .equ HELD, 18

  .section .bss.pqvp.csram, "aw", @nobits
  .balign CSRAM_LINE_BYTES
  .globl frodo_workspace
frodo_workspace:
  .zero (HELD + 8 * ROW_LINES) * CSRAM_LINE_BYTES

  // Leaves the workspace's address in a1 and its line in t2, and brings in the row's first line.
  .macro begin name
  .section .text.\name, "ax"
  .globl \name
  .type \name, @function
\name:
  la a1, frodo_workspace
  .irp word, 0, 1, 2, 3
  fetch t0, \word
  .if \word == 0
  li t2, CSRAM_MEMORY_BASE
  sub t2, a1, t2
  srli t2, t2, 4
  .endif
  sw t0, 4 * \word(a1)
  .endr
  .endm

  // The address of a 16-bit instruction whose destination is this line of the workspace.
  .macro instruction_address register, operation, line
  li t0, CSRAM_INSTRUCTION_BASE + ((CSRAM_LANES16 + \operation) << CSRAM_OPCODE_SHIFT) + 4 * (\line)
  slli \register, t2, CSRAM_DESTINATION_SHIFT
  add \register, \register, t0
  .endm

  // The operands that name this line of the workspace and the first passing line, and the same with
  // the second.
  .macro operands for_even, for_odd, line
  slli \for_even, t2, 16
  add \for_even, \for_even, t2
  addi \for_even, \for_even, \line
  li t0, 1 << 16
  add \for_odd, \for_even, t0
  .endm

  // Runs `product k` eight times for each `line`, between the moves of the next line's words.
  .macro stream product
  .set line, 0
  .rept ROW_LINES
  .irp word, 0, 1, 2, 3
  \product 2*\word
  .if line + 1 < ROW_LINES
  fetch t0, 4*(line+1)+\word
  .endif
  \product 2*\word+1
  .if line + 1 < ROW_LINES
  sw t0, (line + 1) % 2 * CSRAM_LINE_BYTES + 4 * \word(a1)
  .endif
  .endr
  .set line, line + 1
  .endr
  .endm

  .macro dot_product k
  .if line % 2 == 0
  addi t1, a2, (\k) * ROW_LINES + line
  .else
  addi t1, a3, (\k) * ROW_LINES + line
  .endif
  .if line == 0
  sw t1, 4 * (\k)(t3)
  .else
  sw t1, 4 * (\k)(t4)
  .endif
  .endm

  begin frodo_row_dot_products
  instruction_address t3, CSRAM_MULTIPLY, SHORT_SIDE
  instruction_address t4, CSRAM_MULTIPLY_ADD, SHORT_SIDE
  operands a2, a3, HELD
  stream dot_product
  ret
  .size frodo_row_dot_products, . - frodo_row_dot_products

  // t3 and t4 point to the middle of each half of the held matrix, to reach all of it.
  .macro issue_to_held operands, k
  .if \k < 4
  sw \operands, 4 * ((\k - 2) * ROW_LINES + line)(t3)
  .else
  sw \operands, 4 * ((\k - 6) * ROW_LINES + line)(t4)
  .endif
  .endm

  // The operands for an even k wait in registers.
  .macro scaled_sum k
  .set position, 0
  .irp operands, a2, a3, a4, a5, a6, a7, t5, t6
  .if position == (\k) / 2 * 2 + line % 2
  .if (\k) % 2 == 0
  issue_to_held \operands, (\k)
  .else
  addi t1, \operands, 1
  issue_to_held t1, (\k)
  .endif
  .endif
  .set position, position + 1
  .endr
  .endm

  begin frodo_row_scaled_sums
  instruction_address t3, CSRAM_MULTIPLY_ADD, HELD+2*ROW_LINES
  instruction_address t4, CSRAM_MULTIPLY_ADD, HELD+6*ROW_LINES
  operands a2, a3, SHORT_SIDE
  addi a4, a2, 2
  addi a5, a3, 2
  addi a6, a2, 4
  addi a7, a3, 4
  addi t5, a2, 6
  addi t6, a3, 6
  stream scaled_sum
  ret
  .size frodo_row_scaled_sums, . - frodo_row_scaled_sums

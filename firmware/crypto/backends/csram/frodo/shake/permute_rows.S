// Keccak-f[1600] on 16 states in the C-SRAM. A word of them all is four lines, and a lane is eight.
// Each step is taken for a whole word or lane, so that no instruction waits for a result.

  .equ WORD, 4
  .equ LANE, 2 * WORD

  // The layout, in lines. generate.c knows its size, and where the first two parts are.
  .equ EVEN_STATE, 0
  .equ POWERS_OF_TWO, 25 * LANE
  .equ ODD_STATE, POWERS_OF_TWO + 32
  .equ B0, ODD_STATE + 25 * LANE
  .set line, B0
  .irp name, B1, B2, B3, B4, C0, C1, C2, C3, C4, D0, D1, D2, D3, D4, SCRATCH
  .set line, line + LANE
  .equ \name, line
  .endr
  .equ P3, C3
  .equ P4, C4
  .equ MIDDLE, SCRATCH / 2

// The addresses of instructions whose destination is the middle line.
#define ISSUE_XOR a1
#define ISSUE_AND a2
#define ISSUE_OR a3
#define ISSUE_NOT a4
#define ISSUE_SHIFT_RIGHT a5
#define ISSUE_MULTIPLY_ADD a6
#define ISSUE_BROADCAST a7
// The first line as one operand and as both, and what moves both to the next line.
#define ONE_OPERAND a0
#define BOTH_OPERANDS t2
#define NEXT_OPERANDS t3

#include <pqvp/encodings/csram.h>

#include "firmware/crypto/backends/software/common/keccak_round.inc"

  // Issues `count` instructions for lines from d and a on, all with the same b or immediate.
  .macro with_constant address, base, d, a, b, count
  lui t0, (\b) << 4
  add t0, t0, \base
  .set line, 0
  .rept \count
  addi t1, t0, \a + line
  sw t1, 4 * (\d + line - MIDDLE)(\address)
  .set line, line + 1
  .endr
  .endm

  .macro lanewise address, d, a, b
  lui t0, (\b) << 4
  add t0, t0, BOTH_OPERANDS
  addi t0, t0, \a
  .set line, 0
  .rept LANE
  .if line > 0
  add t0, t0, NEXT_OPERANDS
  .endif
  sw t0, 4 * (\d + line - MIDDLE)(\address)
  .set line, line + 1
  .endr
  .endm

  // A multiply-accumulate shifts left and merges in one instruction.
  .macro rotate to, from, bits
  .set low, \from + \bits / 32 * WORD
  .set high, \from + WORD - \bits / 32 * WORD
  with_constant ISSUE_SHIFT_RIGHT, ONE_OPERAND, \to, high, 32-\bits%32, WORD
  with_constant ISSUE_SHIFT_RIGHT, ONE_OPERAND, \to+WORD, low, 32-\bits%32, WORD
  with_constant ISSUE_MULTIPLY_ADD, BOTH_OPERANDS, \to, low, POWERS_OF_TWO+\bits%32, WORD
  with_constant ISSUE_MULTIPLY_ADD, BOTH_OPERANDS, \to+WORD, high, POWERS_OF_TWO+\bits%32, WORD
  .endm

  .macro theta_effect effect, left, right
  rotate \effect, \right, 1
  lanewise ISSUE_XOR, \effect, \effect, \left
  .endm

  .macro gather to, index, effect, bits
  .if \bits == 0
  lanewise ISSUE_XOR, \to, source+\index*LANE, \effect
  .else
  lanewise ISSUE_XOR, SCRATCH, source+\index*LANE, \effect
  rotate \to, SCRATCH, \bits
  .endif
  .endm

  .macro flip lane
  with_constant ISSUE_NOT, ONE_OPERAND, \lane, \lane, 0, LANE
  .endm

  .macro iota
  lw t0, 0(t4)
  lw t1, 4(t4)
  addi t4, t4, 8
  sw t0, 4 * (SCRATCH - MIDDLE)(ISSUE_BROADCAST)
  sw t1, 4 * (SCRATCH + 1 - MIDDLE)(ISSUE_BROADCAST)
  with_constant ISSUE_XOR, BOTH_OPERANDS, target, target, SCRATCH, WORD
  with_constant ISSUE_XOR, BOTH_OPERANDS, target+WORD, target+WORD, SCRATCH+1, WORD
  .endm

  .macro chi index, unused, a, b, operation, c
  .ifc \operation, and
  lanewise ISSUE_AND, SCRATCH, \b, \c
  .else
  lanewise ISSUE_OR, SCRATCH, \b, \c
  .endif
  lanewise ISSUE_XOR, target+\index*LANE, SCRATCH, \a
  .if \index == 0
  iota
  .endif
  .endm

  .macro round from, to
  .set source, \from
  .set target, \to
  .irp x, 0, 1, 2, 3, 4
  lanewise ISSUE_XOR, C\x, source+\x*LANE, source+(\x+5)*LANE
  .irp y, 2, 3, 4
  lanewise ISSUE_XOR, C\x, C\x, source+(\x+5*\y)*LANE
  .endr
  .endr
  keccak_round
  .endm

  .macro instruction_address register, opcode
  li \register, CSRAM_INSTRUCTION_BASE + ((\opcode) << CSRAM_OPCODE_SHIFT) + 4 * MIDDLE
  add \register, \register, t0
  .endm

  .section .text.frodo_permute_rows, "ax"
  .globl frodo_permute_rows
  .type frodo_permute_rows, @function
frodo_permute_rows:
  li t0, CSRAM_MEMORY_BASE
  sub a0, a0, t0
  srli ONE_OPERAND, a0, 4
  li NEXT_OPERANDS, 0x10001
  mul BOTH_OPERANDS, ONE_OPERAND, NEXT_OPERANDS
  slli t0, ONE_OPERAND, CSRAM_DESTINATION_SHIFT
  instruction_address ISSUE_XOR, CSRAM_XOR
  instruction_address ISSUE_AND, CSRAM_AND
  instruction_address ISSUE_OR, CSRAM_OR
  instruction_address ISSUE_NOT, CSRAM_NOT
  instruction_address ISSUE_SHIFT_RIGHT, CSRAM_LANES32+CSRAM_SHIFT_RIGHT
  instruction_address ISSUE_MULTIPLY_ADD, CSRAM_LANES32+CSRAM_MULTIPLY_ADD
  instruction_address ISSUE_BROADCAST, CSRAM_LANES32+CSRAM_BROADCAST
  la t4, round_constants
  la t5, round_constants_end
1:
  round EVEN_STATE, ODD_STATE
  round ODD_STATE, EVEN_STATE
  bne t4, t5, 1b
  ret
  .size frodo_permute_rows, . - frodo_permute_rows

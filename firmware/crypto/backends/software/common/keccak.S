// Keccak-f[1600] for RV32IM, with each lane in a pair of registers.
//
// A round reads one copy of the state and writes another, a plane at a time, so that it loads and
// stores each word once. The parities of three columns grow in registers meanwhile; there is no
// room for the other two. Six lanes are kept complemented, as the designers suggest, which leaves
// one NOT in a plane of chi where there would be five.

// The plane at hand.
#define B0 a0, a1
#define B1 a2, a3
#define B2 a4, a5
#define B3 a6, a7
#define B4 t0, t1
// What theta adds to each column. Between rounds, D3 and D4 hold lanes 23 and 24.
#define D0 s0, s1
#define D1 s2, s3
#define D2 s4, s5
#define D3 s6, s7
#define D4 s8, s9
// Parities of columns.
#define C0 s10, s11
#define C1 t4, t5
#define C2 t6, ra
#define SCRATCH t2, t3

  .equ COMPLEMENTED_LANES, 1 << 1 | 1 << 2 | 1 << 8 | 1 << 12 | 1 << 17 | 1 << 20

  // The stack frame.
  .equ EVEN_STATE, 0
  .equ ODD_STATE, 200
  .equ NEXT_CONSTANTS, 400
  .equ CALLERS_LANES, 404
  .equ SAVED, 408
  .equ FRAME_BYTES, 464

  .macro saved_registers access
  .set slot, SAVED
  .irp register, ra, s0, s1, s2, s3, s4, s5, s6, s7, s8, s9, s10, s11
  \access \register, slot(sp)
  .set slot, slot + 4
  .endr
  .endm

  .macro lane access, low, high, state, index, base=sp
  \access \low, \state + 8 * (\index)(\base)
  \access \high, \state + 8 * (\index) + 4(\base)
  .endm

  .macro pair operation, low, high, a_low, a_high, b_low, b_high
  \operation \low, \a_low, \b_low
  \operation \high, \a_high, \b_high
  .endm

  .macro flip low, high
  not \low, \low
  not \high, \high
  .endm

  // Rotates left by 1 to 31 bits into another pair, and overwrites t2.
  .macro rotate low, high, from_low, from_high, bits
  slli \low, \from_low, \bits
  srli \high, \from_low, 32 - (\bits)
  srli t2, \from_high, 32 - (\bits)
  or \low, \low, t2
  slli t2, \from_high, \bits
  or \high, \high, t2
  .endm

  // Adds the first four lanes of a column to its last.
  .macro parity low, high, last_low, last_high, x
  lane lw, \low, \high, source, \x
  pair xor, \low, \high, \low, \high, \last_low, \last_high
  .irp y, 1, 2, 3
  lane lw, SCRATCH, source, \x+5*\y
  pair xor, \low, \high, \low, \high, SCRATCH
  .endr
  .endm

  .macro theta_effect low, high, left_low, left_high, right_low, right_high
  rotate \low, \high, \right_low, \right_high, 1
  pair xor, \low, \high, \low, \high, \left_low, \left_high
  .endm

  // Theta, rho and pi for one lane.
  .macro gather low, high, index, effect_low, effect_high, bits
  .if \bits == 0
  lane lw, \low, \high, source, \index
  pair xor, \low, \high, \low, \high, \effect_low, \effect_high
  .else
  lane lw, SCRATCH, source, \index
  pair xor, SCRATCH, SCRATCH, \effect_low, \effect_high
  .if \bits < 32
  rotate \low, \high, SCRATCH, \bits
  .else
  rotate \high, \low, SCRATCH, \bits-32
  .endif
  .endif
  .endm

  .macro combine low, high, a_low, a_high, b_low, b_high, operation, c_low, c_high
  pair \operation, \low, \high, \b_low, \b_high, \c_low, \c_high
  pair xor, \low, \high, \low, \high, \a_low, \a_high
  .endm

  // Chi for one lane, which also stays in the given pair.
  .macro chi index, low, high, terms:vararg
  combine \low, \high, \terms
  lane sw, \low, \high, target, \index
  .endm

  // Chi for one lane, which is also added to the given parity.
  .macro chi_summed index, low, high, terms:vararg
  chi \index, SCRATCH, \terms
  pair xor, \low, \high, \low, \high, SCRATCH
  .endm

  .macro round from, to, constant
  .set source, \from
  .set target, \to
  parity B3, D3, 3
  parity B4, D4, 4
  theta_effect D0, B4, C1
  theta_effect D1, C0, C2
  theta_effect D2, C1, B3
  theta_effect D3, C2, B4
  theta_effect D4, B3, C0

  lw t6, NEXT_CONSTANTS(sp)
  gather B0, 0, D0, 0
  gather B1, 6, D1, 44
  gather B2, 12, D2, 43
  gather B3, 18, D3, 21
  gather B4, 24, D4, 14
  lane lw, C1, 0, \constant, t6
  combine C0, B0, B1, or, B2
  pair xor, C0, C0, C1
  lane sw, C0, target, 0
  chi 2, C2, B2, B3, and, B4
  chi 3, SCRATCH, B3, B4, or, B0
  chi 4, SCRATCH, B4, B0, and, B1
  flip B2
  chi 1, C1, B1, B2, or, B3

  gather B0, 3, D3, 28
  gather B1, 9, D4, 20
  gather B2, 10, D0, 3
  gather B3, 16, D1, 45
  gather B4, 22, D2, 61
  chi_summed 5, C0, B0, B1, or, B2
  chi_summed 6, C1, B1, B2, and, B3
  chi 8, SCRATCH, B3, B4, or, B0
  chi 9, SCRATCH, B4, B0, and, B1
  flip B4
  chi_summed 7, C2, B2, B3, or, B4

  gather B0, 1, D1, 1
  gather B1, 7, D2, 6
  gather B2, 13, D3, 25
  gather B3, 19, D4, 8
  gather B4, 20, D0, 18
  chi_summed 10, C0, B0, B1, or, B2
  chi_summed 11, C1, B1, B2, and, B3
  chi 14, SCRATCH, B4, B0, and, B1
  flip B3
  chi_summed 12, C2, B2, B3, and, B4
  chi 13, SCRATCH, B3, B4, or, B0

  gather B0, 4, D4, 27
  gather B1, 5, D0, 36
  gather B2, 11, D1, 10
  gather B3, 17, D2, 15
  gather B4, 23, D3, 56
  chi_summed 15, C0, B0, B1, and, B2
  chi_summed 16, C1, B1, B2, or, B3
  chi 19, SCRATCH, B4, B0, or, B1
  flip B3
  chi_summed 17, C2, B2, B3, or, B4
  chi 18, SCRATCH, B3, B4, and, B0

  gather B0, 2, D2, 62
  gather B1, 8, D3, 55
  gather B2, 14, D4, 39
  gather B3, 15, D0, 41
  gather B4, 21, D1, 2
  chi_summed 22, C2, B2, B3, and, B4
  chi 23, D3, B3, B4, or, B0
  chi 24, D4, B4, B0, and, B1
  flip B1
  chi_summed 20, C0, B0, B1, and, B2
  chi_summed 21, C1, B1, B2, or, B3
  .endm

  // Copies a lane between the caller's state and the stack, by way of the given pair.
  .macro move_lane low, high, index, from, to
  lane lw, \low, \high, EVEN_STATE, \index, \from
  .if COMPLEMENTED_LANES >> (\index) & 1
  flip \low, \high
  .endif
  lane sw, \low, \high, EVEN_STATE, \index, \to
  .endm

  .macro enter_column low, high, x
  move_lane \low, \high, \x, a0, sp
  .irp y, 1, 2, 3, 4
  move_lane SCRATCH, \x+5*\y, a0, sp
  pair xor, \low, \high, \low, \high, SCRATCH
  .endr
  .endm

  .section .text.keccak_permute, "ax"
  .globl keccak_permute
  .type keccak_permute, @function
keccak_permute:
  addi sp, sp, -FRAME_BYTES
  saved_registers sw
  sw a0, CALLERS_LANES(sp)
  enter_column C0, 0
  enter_column C1, 1
  enter_column C2, 2
  .irp y, 0, 1, 2, 3, 4
  move_lane D3, 3+5*\y, a0, sp
  move_lane D4, 4+5*\y, a0, sp
  .endr

  la t2, round_constants
1:
  sw t2, NEXT_CONSTANTS(sp)
  round EVEN_STATE, ODD_STATE, 0
  round ODD_STATE, EVEN_STATE, 1
  lw t2, NEXT_CONSTANTS(sp)
  la t3, round_constants_end
  addi t2, t2, 16
  bne t2, t3, 1b

  lw a0, CALLERS_LANES(sp)
  saved_registers lw
  .set index, 0
  .rept 25
  move_lane SCRATCH, index, sp, a0
  .set index, index + 1
  .endr
  addi sp, sp, FRAME_BYTES
  ret
  .size keccak_permute, . - keccak_permute

  .section .rodata.keccak_round_constants, "a"
  .balign 8
round_constants:
  .quad 0x0000000000000001, 0x0000000000008082, 0x800000000000808a, 0x8000000080008000
  .quad 0x000000000000808b, 0x0000000080000001, 0x8000000080008081, 0x8000000000008009
  .quad 0x000000000000008a, 0x0000000000000088, 0x0000000080008009, 0x000000008000000a
  .quad 0x000000008000808b, 0x800000000000008b, 0x8000000000008089, 0x8000000000008003
  .quad 0x8000000000008002, 0x8000000000000080, 0x000000000000800a, 0x800000008000000a
  .quad 0x8000000080008081, 0x8000000000008080, 0x0000000080000001, 0x8000000080008008
round_constants_end:

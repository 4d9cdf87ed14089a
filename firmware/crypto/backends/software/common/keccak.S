// Keccak-f[1600] for RV32IM, with each lane in a pair of registers.
//
// A round reads one copy of the state and writes another, a plane at a time, so that it loads and
// stores each word once. The parities of three columns grow in registers meanwhile; there is no
// room for the other two.

#define B0 a0, a1
#define B1 a2, a3
#define B2 a4, a5
#define B3 a6, a7
#define B4 t0, t1
#define D0 s0, s1
#define D1 s2, s3
#define D2 s4, s5
#define D3 s6, s7
#define D4 s8, s9
#define C0 s10, s11
#define C1 t4, t5
#define C2 t6, ra
#define C3 D3
#define C4 D4
#define P3 B3
#define P4 B4
#define SCRATCH t2, t3
#define SUMMED_COLUMNS 3

#include "firmware/crypto/backends/software/common/keccak_pairs.inc"

  // The stack frame.
  .equ EVEN_STATE, 0
  .equ ODD_STATE, 200
  .equ NEXT_CONSTANTS, 400
  .equ CALLERS_LANES, 404
  .equ SAVED, 408
  .equ FRAME_BYTES, 464

  .macro lane access, low, high, state, index, base=sp
  \access \low, \state + 8 * (\index)(\base)
  \access \high, \state + 8 * (\index) + 4(\base)
  .endm

  .macro load_lane low, high, index
  .if \index == 0
  lw t6, NEXT_CONSTANTS(sp)  // For iota.
  .endif
  lane lw, \low, \high, source, \index
  .endm

  .macro store_lane low, high, index
  lane sw, \low, \high, target, \index
  .endm

  // Lane 0 is the first to be made, so C1 and C2 are still free.
  .macro iota low, high
  lane lw, C1, 0, constant, t6
  pair xor, \low, \high, \low, \high, C1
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

  .macro round from, to, which
  .set source, \from
  .set target, \to
  .set constant, \which
  parity P3, C3, 3
  parity P4, C4, 4
  keccak_round
  .endm

  // Copies a lane between the caller's state and the stack, by way of the given pair.
  .macro move_lane low, high, index, from, to
  lane lw, \low, \high, EVEN_STATE, \index, \from
  .if KECCAK_COMPLEMENTED_LANES >> (\index) & 1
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
  saved_registers sw, SAVED
  sw a0, CALLERS_LANES(sp)
  enter_column C0, 0
  enter_column C1, 1
  enter_column C2, 2
  .irp y, 0, 1, 2, 3, 4
  move_lane C3, 3+5*\y, a0, sp
  move_lane C4, 4+5*\y, a0, sp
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
  saved_registers lw, SAVED
  .set index, 0
  .rept 25
  move_lane SCRATCH, index, sp, a0
  .set index, index + 1
  .endr
  addi sp, sp, FRAME_BYTES
  ret
  .size keccak_permute, . - keccak_permute

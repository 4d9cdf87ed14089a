// Keccak-f[1600] for RV32IM, with each lane in a pair of registers.
//
// A round reads one copy of the state and writes another, a plane at a time, so that it loads and
// stores each word once. The parities of three columns grow in registers meanwhile; there is no
// room for the other two.
//
// The busiest pairs are among x8 to x15, where instructions have a short form. So the function is
// hardly longer than a 4 KiB instruction cache, and its loop is well within one.

#define B0 a0, a1
#define B1 a2, a3
#define B2 a4, a5
#define B3 a6, a7
#define B4 t0, t1
#define D0 t2, t3
#define D1 s2, s3
#define D2 s4, s5
#define D3 s6, s7
#define D4 s8, s9
#define C0 s10, s11
#define C1 t4, t5
#define C2 t6, ra
#define C3 D3
#define C4 D4
#define P3 B0
#define P4 B1
#define SCRATCH s0, s1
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

  // Rotates left by 1 to 31 bits into another pair, and overwrites SCRATCH.
  .macro rotate low, high, from_low, from_high, bits
  slli \low, \from_low, \bits
  srli \high, \from_low, 32 - (\bits)
  srli s0, \from_high, 32 - (\bits)
  or \low, \low, s0
  slli s1, \from_high, \bits
  or \high, \high, s1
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

  // A short load or store reaches 16 lanes from a0, so a1 points to the caller's later lanes.
  .macro callers_lane access, low, high, index
  .if \index < 16
  lane \access, \low, \high, 0, \index, a0
  .else
  lane \access, \low, \high, 0, \index-16, a1
  .endif
  .endm

  .macro flip_if_complemented low, high, index
  .if KECCAK_COMPLEMENTED_LANES >> (\index) & 1
  flip \low, \high
  .endif
  .endm

  // Copies one of the caller's lanes to the stack, by way of the given pair.
  .macro enter_lane low, high, index
  callers_lane lw, \low, \high, \index
  flip_if_complemented \low, \high, \index
  lane sw, \low, \high, EVEN_STATE, \index
  .endm

  .macro enter_column low, high, x
  enter_lane \low, \high, \x
  .irp y, 1, 2, 3, 4
  enter_lane SCRATCH, \x+5*\y
  pair xor, \low, \high, \low, \high, SCRATCH
  .endr
  .endm

  .section .text.keccak_permute, "ax"
  .globl keccak_permute
  .type keccak_permute, @function
  .balign 16
keccak_permute:
  addi sp, sp, -FRAME_BYTES
  saved_registers sw, SAVED
  sw a0, CALLERS_LANES(sp)
  addi a1, a0, 16 * 8
  enter_column C0, 0
  enter_column C1, 1
  enter_column C2, 2
  .irp index, 3, 4, 8, 9, 13, 14, 18, 19
  enter_lane SCRATCH, \index
  .endr
  enter_lane C3, 23
  enter_lane C4, 24

  la s0, round_constants
1:
  sw s0, NEXT_CONSTANTS(sp)
  round EVEN_STATE, ODD_STATE, 0
  round ODD_STATE, EVEN_STATE, 1
  lw s0, NEXT_CONSTANTS(sp)
  la s1, round_constants_end
  addi s0, s0, 16
  bne s0, s1, 1b

  lw a0, CALLERS_LANES(sp)
  saved_registers lw, SAVED
  addi a1, a0, 16 * 8
  .set index, 0
  .rept 25
  lane lw, B1, EVEN_STATE, index
  flip_if_complemented B1, index
  callers_lane sw, B1, index
  .set index, index + 1
  .endr
  addi sp, sp, FRAME_BYTES
  ret
  .size keccak_permute, . - keccak_permute

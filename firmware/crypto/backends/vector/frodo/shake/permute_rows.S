// Keccak-f[1600] with a state in each element. A word of the states is a whole register long, and
// the caller has set the type to e32, m1.
//
// Vector accesses have no offset, so x5 to x29 point to the 25 lanes. A new plane takes the places
// of the lanes that it was made from, and the pointers follow. Pi has order 24, so the lanes end
// where they began.

#define B0 v0, v1
#define B1 v2, v3
#define B2 v4, v5
#define B3 v6, v7
#define B4 v8, v9
#define C0 v10, v11
#define C1 v12, v13
#define C2 v14, v15
#define C3 v16, v17
#define C4 v18, v19
#define D0 v20, v21
#define D1 v22, v23
#define D2 v24, v25
#define D3 v26, v27
#define D4 v28, v29
#define P3 C3
#define P4 C4
#define SCRATCH v30, v31
#define SUMMED_COLUMNS 5

#include "firmware/crypto/backends/software/common/keccak_pairs.inc"

  .option arch, +zve32x

  // Runs a macro with a lane's pointer as its first argument.
  .macro with_pointer index, name, argument
  .irp n, 5,6,7,8,9,10,11,12,13,14,15,16,17,18,19,20,21,22,23,24,25,26,27,28,29
  .if \n == 5 + (\index)
  \name x\n, \argument
  .endif
  .endr
  .endm

  .macro load_from pointer, low
  vl2re32.v \low, (\pointer)
  .endm

  .macro store_to pointer, low
  vs2r.v \low, (\pointer)
  .endm

  .macro load_lane low, high, index
  with_pointer \index, load_from, \low
  .endm

  .macro store_lane low, high, index
  with_pointer (\index%5+3*(\index/5))%5+5*(\index%5), store_to, \low
  .endm

  .macro pair operation, low, high, a_low, a_high, b_low, b_high
  v\operation\().vv \low, \a_low, \b_low
  v\operation\().vv \high, \a_high, \b_high
  .endm

  .macro flip low, high
  vnot.v \low, \low
  vnot.v \high, \high
  .endm

  // A multiply-add shifts left and merges in one step.
  .macro rotate low, high, from_low, from_high, bits
  li t6, 1 << (\bits)
  vsrl.vi \low, \from_high, 32 - (\bits)
  vsrl.vi \high, \from_low, 32 - (\bits)
  vmacc.vx \low, t6, \from_low
  vmacc.vx \high, t6, \from_high
  .endm

  .macro iota low, high
  lw t6, 0(t5)
  lw ra, 4(t5)
  vxor.vx \low, \low, t6
  vxor.vx \high, \high, ra
  .endm

  .macro sum_column low, high, x
  load_lane \low, \high, \x
  .irp y, 1, 2, 3, 4
  load_lane SCRATCH, \x+5*\y
  pair xor, \low, \high, \low, \high, SCRATCH
  .endr
  .endm

  // Each register takes the value of the next.
  .macro shift_along to, from, rest:vararg
  mv \to, \from
  .ifnb \rest
  shift_along \from, \rest
  .endif
  .endm

  .macro point pointer, unused
  mv \pointer, t5
  add t5, t5, t6
  .endm

  .section .text.frodo_permute_rows, "ax"
  .globl frodo_permute_rows
  .type frodo_permute_rows, @function
frodo_permute_rows:
  addi sp, sp, -64
  saved_registers sw, 0
  csrr t6, vlenb
  add t6, t6, t6
  mv t5, a0
  .set index, 0
  .rept 25
  with_pointer index, point
  .set index, index + 1
  .endr
  sum_column C0, 0
  sum_column C1, 1
  sum_column C2, 2
  sum_column C3, 3
  sum_column C4, 4

  la t5, round_constants
1:
  keccak_round
  // In two parts, because Clang nests at most 20 macros.
  shift_along t6, x6, x11, x14, x27, x19, x25, x7, x17, x18, x24, x28, x20
  shift_along x20, x9, x29, x26, x13, x21, x10, x8, x23, x22, x16, x12, x15, t6
  addi t5, t5, 8
  la t6, round_constants_end
  bne t5, t6, 1b

  saved_registers lw, 0
  addi sp, sp, 64
  ret
  .size frodo_permute_rows, . - frodo_permute_rows

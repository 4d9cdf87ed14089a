// The functions of slices.h. A byte is a group of eight registers, lowest bit first.

  .option arch, +zve32x

  .macro function name
  .section .text.\name, "ax"
  .globl \name
  .type \name, @function
\name:
  .endm

  .macro end name
  ret
  .size \name, . - \name
  .endm

  // Gates of three register numbers each: the result and the two inputs.
  .macro gates operation, d, a, b, rest:vararg
  v\operation\().vv v\d, v\a, v\b
  .ifnb \rest
  gates \operation, \rest
  .endif
  .endm

  // The S-box of v0 to v7, less its constant, by Boyar and Peralta's circuit of 115 gates.
  .macro substitute
  // The linear forms that the products take: v0, and v8 to v24. v27 to v30 are terms of the norm.
  gates xor, 21,4,2,  20,7,1,  16,7,4,  15,7,2,  25,6,5,  8,25,0,  11,8,4,  19,20,21
  gates xor, 9,8,7,  12,8,1,  10,12,15,  26,3,19,  22,26,2,  29,26,6,  13,22,0,  17,22,25
  gates xor, 18,29,16,  14,0,18,  24,17,18,  28,17,15,  23,25,18,  30,20,23,  27,7,23
  // The norm, in GF(16).
  gates and, 1,19,22,  2,10,13,  3,11,0,  4,20,23,  5,12,8,  6,9,14,  7,16,18,  25,21,24,  26,15,17
  gates xor, 2,2,1,  3,3,1,  5,5,4,  6,6,4,  25,25,7,  26,26,7
  gates xor, 2,2,25,  3,3,26,  5,5,25,  6,6,26,  2,2,29,  3,3,28,  5,5,30,  6,6,27
  // Its inverse, as v25 to v28, and their sums.
  gates xor, 1,2,3,  7,5,6
  gates and, 2,2,5
  gates xor, 4,6,2,  2,3,2
  gates and, 25,1,4,  26,2,7
  gates xor, 25,25,3,  26,26,6,  5,5,26,  2,4,26
  gates and, 2,6,2
  gates xor, 27,2,5,  4,4,2
  gates and, 4,25,4
  gates xor, 28,1,4,  1,28,27,  2,25,26,  3,25,28,  4,26,27,  5,2,1
  // The products of the inverse and the linear forms.
  gates and, 22,4,22,  13,27,13,  31,26,0,  23,3,23,  8,28,8,  14,25,14,  18,2,18,  24,5,24
  gates and, 17,1,17,  19,4,19,  10,27,10,  11,26,11,  20,3,20,  12,28,12,  9,25,9,  16,2,16
  gates and, 21,5,21,  15,1,15
  // Back to the standard basis, with the affine map's matrix.
  gates xor, 16,16,21,  11,10,11,  12,14,12,  19,19,10,  25,31,20,  14,31,14,  17,24,17,  22,22,23
  gates xor, 18,18,24,  15,21,15,  20,20,12,  25,25,22,  26,8,16,  23,23,18,  16,16,25,  9,9,25
  gates xor, 17,17,26,  19,19,26,  8,8,23,  9,9,17,  13,13,19,  27,8,9
  gates xor, 7,23,19,  1,20,17,  0,12,16,  4,22,13,  3,14,13,  2,11,9,  6,8,4,  5,15,27
  .endm

  // a3 is the length of a byte's slices, and a4 the column.
  .macro byte_address register, state, row
  slli t0, a4, 2
  addi t0, t0, \row
  mul t0, t0, a3
  add \register, \state, t0
  .endm

  // Leaves in v0 to v7 the substituted byte that ShiftRows brings to this row of the column.
  .macro substituted_byte row
  slli t0, a4, 2
  addi t0, t0, 5 * \row
  andi t0, t0, 15
  mul t1, t0, a3
  add t1, t1, a1
  vl8re32.v v0, (t1)
  slli t0, t0, 5
  add t0, t0, a2
  add_key_bits 0, 1
  add_key_bits 2, 3
  add_key_bits 4, 5
  add_key_bits 6, 7
  substitute
  .endm

  .macro add_key_bits first, second
  lw t1, 4 * \first(t0)
  lw t2, 4 * \second(t0)
  vxor.vx v\first, v\first, t1
  vxor.vx v\second, v\second, t2
  .endm

  .macro each_column_begin
  csrr a3, vlenb
  slli a3, a3, 3
  li a4, 0
1:
  .endm

  .macro each_column_end
  addi a4, a4, 1
  li t0, 4
  bne a4, t0, 1b
  .endm

#define BYTE_D 0, 1, 2, 3, 4, 5, 6, 7
#define BYTE_A 8, 9, 10, 11, 12, 13, 14, 15
#define BYTE_B 16, 17, 18, 19, 20, 21, 22, 23
#define BYTE_C 24, 25, 26, 27, 28, 29, 30, 31

  .macro add_byte d0, d1, d2, d3, d4, d5, d6, d7, a0, a1, a2, a3, a4, a5, a6, a7
  gates xor, \d0,\d0,\a0,  \d1,\d1,\a1,  \d2,\d2,\a2,  \d3,\d3,\a3
  gates xor, \d4,\d4,\a4,  \d5,\d5,\a5,  \d6,\d6,\a6,  \d7,\d7,\a7
  .endm

  // Adds twice a byte, in GF(256), to BYTE_D.
  .macro add_double a0, a1, a2, a3, a4, a5, a6, a7
  add_byte BYTE_D, \a7, \a0, \a1, \a2, \a3, \a4, \a5, \a6
  gates xor, 1,1,\a7,  3,3,\a7,  4,4,\a7
  .endm

function frodo_sliced_round
  each_column_begin
  byte_address t3, a0, 0
  add t4, t3, a3
  add t5, t4, a3
  add t6, t5, a3
  substituted_byte 0
  vs8r.v v0, (t3)
  substituted_byte 1
  vs8r.v v0, (t4)
  substituted_byte 2
  vs8r.v v0, (t5)
  substituted_byte 3
  vl8re32.v v8, (t3)
  vl8re32.v v16, (t4)
  vl8re32.v v24, (t5)
  // The column a, b, c, d fills the registers, so each result is made from the one before it.
  add_byte BYTE_A, BYTE_B  // a + b
  add_byte BYTE_B, BYTE_C  // b + c
  add_byte BYTE_C, BYTE_D  // c + d
  add_byte BYTE_D, BYTE_A
  add_double BYTE_C
  vs8r.v v0, (t5)
  add_byte BYTE_A, BYTE_B  // a + c
  add_byte BYTE_D, BYTE_C
  add_double BYTE_A
  vs8r.v v0, (t6)
  add_byte BYTE_B, BYTE_C  // b + d
  add_byte BYTE_C, BYTE_A  // a + d
  add_byte BYTE_D, BYTE_C
  add_double BYTE_B
  vs8r.v v0, (t3)
  add_byte BYTE_C, BYTE_B  // a + b
  add_byte BYTE_D, BYTE_C
  add_double BYTE_A
  vs8r.v v0, (t4)
  each_column_end
end frodo_sliced_round

function frodo_sliced_last_round
  each_column_begin
  .irp row, 0, 1, 2, 3
  substituted_byte \row
  byte_address t3, a0, \row
  vs8r.v v0, (t3)
  .endr
  each_column_end
end frodo_sliced_last_round

  // For each pair of registers, swaps the first's bits under `mask` << `shift` with the second's
  // under `mask`.
  .macro swap_bits shift, mask, pairs:vararg
  li t0, \mask
  swap_pairs \shift, \pairs
  .endm

  .macro swap_pairs shift, a, b, rest:vararg
  vsrl.vi v31, v\a, \shift
  vxor.vv v31, v31, v\b
  vand.vx v31, v31, t0
  vxor.vv v\b, v\b, v31
  vsll.vi v31, v31, \shift
  vxor.vv v\a, v\a, v31
  .ifnb \rest
  swap_pairs \shift, \rest
  .endif
  .endm

  // Finishes and stores the 16 words in v0 to v15.
  .macro store_half
  swap_bits 8, 0x00ff00ff, 0,8, 1,9, 2,10, 3,11, 4,12, 5,13, 6,14, 7,15
  swap_bits 4, 0x0f0f0f0f, 0,4, 1,5, 2,6, 3,7, 8,12, 9,13, 10,14, 11,15
  swap_bits 2, 0x33333333, 0,2, 1,3, 4,6, 5,7, 8,10, 9,11, 12,14, 13,15
  swap_bits 1, 0x55555555, 0,1, 2,3, 4,5, 6,7, 8,9, 10,11, 12,13, 14,15
  li t0, 16
  .irp n, 0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15
  vxor.vx v\n, v\n, a2
  vsse32.v v\n, (a0), t0
  add a0, a0, a3
  .endr
  .endm

function frodo_store_sliced_column
  csrr t0, vlenb
  slli t0, t0, 3
  add t4, a1, t0
  add t5, t4, t0
  add t6, t5, t0
  vl8re32.v v0, (a1)
  vl8re32.v v16, (t5)
  swap_bits 16, 0xffff, 0,16, 1,17, 2,18, 3,19, 4,20, 5,21, 6,22, 7,23
  vs8r.v v16, (t5)
  vl8re32.v v8, (t4)
  vl8re32.v v16, (t6)
  swap_bits 16, 0xffff, 8,16, 9,17, 10,18, 11,19, 12,20, 13,21, 14,22, 15,23
  store_half
  vl8re32.v v0, (t5)
  vmv8r.v v8, v16
  store_half
end frodo_store_sliced_column

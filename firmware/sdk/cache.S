// The cache's instructions for a line count that is known only at run time. Each function takes
// (d, a, b, lines) and jumps into a table that holds the instruction once for every count.

#include <pqvp/encodings/cache.h>

  .macro any_count name, opcode, operation
  .section .text.\name, "ax"
  .globl \name
  .type \name, @function
  .option push
  .option norvc
\name:
  addi a3, a3, -1
  li t1, CACHE_MAX_LINES
  bgeu a3, t1, 3f
  slli a3, a3, 3
1:
  auipc t1, %pcrel_hi(2f)
  add t1, t1, a3
  jalr x0, %pcrel_lo(1b)(t1)
2:
  .irp high, 0, 1, 2, 3
  .irp low, 0,1,2,3,4,5,6,7,8,9,10,11,12,13,14,15,16,17,18,19,20,21,22,23,24,25,26,27,28,29,30,31
  .insn r4 \opcode, \operation, \high, x\low, a1, a2, a0
  ret
  .endr
  .endr
3:
  unimp
  .option pop
  .size \name, . - \name
  .endm

  any_count pqvp_ccpy, CACHE_OPCODE_LINES, CACHE_CCPY
  any_count pqvp_cand, CACHE_OPCODE_LINES, CACHE_CAND
  any_count pqvp_cor, CACHE_OPCODE_LINES, CACHE_COR
  any_count pqvp_cxor, CACHE_OPCODE_LINES, CACHE_CXOR
  any_count pqvp_cnot, CACHE_OPCODE_LINES, CACHE_CNOT
  any_count pqvp_cset, CACHE_OPCODE_LINES, CACHE_CSET
  any_count pqvp_ba_add, CACHE_OPCODE_ARRAYS, CACHE_BA_ADD
  any_count pqvp_ba_mul, CACHE_OPCODE_ARRAYS, CACHE_BA_MUL
  any_count pqvp_ba_gfmul, CACHE_OPCODE_ARRAYS, CACHE_BA_GFMUL
  any_count pqvp_ba_to_planes, CACHE_OPCODE_ARRAYS, CACHE_TO_PLANES
  any_count pqvp_ba_from_planes, CACHE_OPCODE_ARRAYS, CACHE_FROM_PLANES

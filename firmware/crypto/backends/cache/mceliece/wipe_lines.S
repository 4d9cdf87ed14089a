// In assembly, because it wipes dead stack, where a C function could have its frame.

#include <pqvp/encodings/cache.h>

  .section .text.wipe_lines, "ax"
  .globl wipe_lines
  .type wipe_lines, @function
  .balign 4
wipe_lines:
  li a2, CACHE_INFO_LINE_BYTES
  .insn r4 CACHE_OPCODE_LINES, CACHE_CINFO, 0, a2, a2, zero, zero
  neg a3, a2
  and a0, a0, a3

  // Clears 2^bits lines at a time while that many are left. `high` and `low` encode that count.
  .macro clear_runs bits, high, low
  slli a3, a2, \bits
  sub a4, a1, a3
  bltu a4, a0, 2f
1:
  .insn r4 CACHE_OPCODE_LINES, CACHE_CSET, \high, x\low, zero, zero, a0
  add a0, a0, a3
  bgeu a4, a0, 1b
2:
  .endm

  clear_runs 7, 3, 31
  clear_runs 3, 0, 7
  clear_runs 0, 0, 0
  ret
  .size wipe_lines, . - wipe_lines

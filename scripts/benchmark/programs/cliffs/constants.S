// Look-ups in a constant table, which on mcu is in flash.
#include "loop.inc"

  begin
  la a3, table
  repeat 25000000
  xor a1, a0, t6
  andi a1, a1, 255
  slli a1, a1, 2
  add a1, a1, a3
  lw a1, 0(a1)
  srli a0, a0, 8
  xor a0, a0, a1
  end

  .section .rodata
  .balign 4
table:
  .set entry, 1
  .rept 256
  .set entry, (entry * 1664525 + 1013904223) & 0xffffffff
  .word entry
  .endr

// A region around one instruction.
#include "loop.inc"

  begin
  la a1, name
  repeat 500000
  slti x0, a1, 1
  add a0, a0, t6
  slti x0, x0, 2
  end

  .section .rodata
name:
  .asciz "step"

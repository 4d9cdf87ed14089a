// A short region with one of TYRCA's instructions, between long stretches of ordinary code.
#include <pqvp/encodings/tyrca.h>

#include "cliffs/loop.inc"

  begin
  la a4, name
  repeat 3000
  slti x0, a4, 1
  .insn r TYRCA_OPCODE, TYRCA_UNIT_GF, 0, a0, a0, t6
  slti x0, x0, 2
  call_functions
  end

  functions 200

  .section .rodata
name:
  .asciz "offload"

// Atomic read-modify-write instructions.
#include "loop.inc"

  begin
  repeat 10000000
  amoadd.w a1, t6, (a7)
  amoxor.w a2, a0, (a7)
  add a0, a0, a1
  xor a0, a0, a2
  end

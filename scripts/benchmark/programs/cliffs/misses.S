// One word of each line of a large array, so that every load misses in a data cache.
#include "loop.inc"

  begin
  li a3, BUFFER_BYTES
  add a3, a3, a7
  repeat 50
  mv a2, a7
1:
  lw a1, 0(a2)
  add a0, a0, a1
  add a1, a1, t6
  sw a1, 0(a2)
  addi a2, a2, 64
  bne a2, a3, 1b
  end

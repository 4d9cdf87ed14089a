// fence.i, in a program that has run 20,000 instructions of code and changes none of them.
#include "loop.inc"

  begin
  li t3, 100
2:
  call_functions
  addi t3, t3, -1
  bnez t3, 2b
  repeat 200000
  fence.i
  add a0, a0, t6
  end

  functions 400

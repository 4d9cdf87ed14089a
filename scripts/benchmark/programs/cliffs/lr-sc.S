// An increment by load-reserved and store-conditional.
#include "loop.inc"

  begin
  repeat 15000000
1:
  lr.w a1, (a7)
  add a1, a1, t6
  sc.w a2, a1, (a7)
  bnez a2, 1b
  add a0, a0, a1
  end

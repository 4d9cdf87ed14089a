// Loads and stores that straddle words.
#include "loop.inc"

  begin
  repeat 20000000
  lw a1, 1(a7)
  lhu a2, 7(a7)
  add a1, a1, t6
  add a0, a0, a2
  sw a1, 6(a7)
  sh a0, 3(a7)
  end

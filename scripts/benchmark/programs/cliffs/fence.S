// A fence between a store and a load.
#include "loop.inc"

  begin
  repeat 15000000
  sw t6, 0(a7)
  fence
  lw a1, 0(a7)
  add a0, a0, a1
  end

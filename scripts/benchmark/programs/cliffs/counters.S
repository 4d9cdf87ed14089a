// Reads of the CSRs that count cycles and instructions.
#include "loop.inc"

  begin
  repeat 1500000
  csrr a1, mcycle
  csrr a2, minstret
  csrr a3, cycle
  add a0, a0, t6
  end

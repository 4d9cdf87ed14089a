// A critical section, which turns interrupts off and on, and uses mscratch.
#include "loop.inc"

  begin
  csrw mscratch, zero
  repeat 2000000
  csrrci a1, mstatus, 8
  csrrw a2, mscratch, t6
  add a0, a0, a2
  csrsi mstatus, 8
  end

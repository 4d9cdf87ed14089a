// Reads of the timer's register. The checksum counts those that go backwards.
#include "loop.inc"

  begin
  li a3, MTIME
  li a2, 0
  repeat 2000000
  lw a1, 0(a3)
  sltu a2, a1, a2
  add a0, a0, a2
  mv a2, a1
  end

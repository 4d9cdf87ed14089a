// Arithmetic under a timer interrupt every 10 microseconds, which is 1,000 cycles.
#include "loop.inc"

  begin
  la t0, handler
  csrw mtvec, t0
  li t2, MTIME
  li t3, MTIMECMP
  sw zero, 0(t3)
  sw zero, 4(t3)
  li t0, 1 << 7
  csrw mie, t0
  csrsi mstatus, 8
  repeat 60000000
  slli a1, a0, 3
  xor a0, a0, t6
  add a0, a0, a1
  end

  .balign 4
handler:
  lw t4, 0(t2)
  addi t4, t4, 100
  sw t4, 0(t3)
  mret

// System calls, whose handler returns at once.
#include "loop.inc"

  begin
  la t0, handler
  csrw mtvec, t0
  repeat 1000000
  ecall
  end

  .balign 4
handler:
  add a0, a0, t6
  csrr t0, mepc
  addi t0, t0, 4
  csrw mepc, t0
  mret

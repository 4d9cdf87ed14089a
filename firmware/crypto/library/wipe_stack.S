// In assembly, because a C function would have a frame of its own in the way.

  .section .text.wipe_stack, "ax"
  .globl wipe_stack
  .type wipe_stack, @function
  .balign 4
wipe_stack:
  .cfi_startproc
  // The registers come first, or an interrupt could save their secrets on the wiped stack.
  .irp register, a1, a2, a3, a4, a5, a6, a7, t1, t2, t3, t4, t5, t6
  li \register, 0
  .endr
  mv t0, sp
  .cfi_def_cfa_register t0
  beqz a0, 2f
  sub a0, sp, a0
  // sp moves along, so that whatever watches the stack's depth sees all of it.
1:
  addi sp, sp, -64
  .irp offset, 60, 56, 52, 48, 44, 40, 36, 32, 28, 24, 20, 16, 12, 8, 4, 0
  sw zero, \offset(sp)
  .endr
  bltu a0, sp, 1b
2:
  mv sp, t0
  ret
  .cfi_endproc
  .size wipe_stack, . - wipe_stack

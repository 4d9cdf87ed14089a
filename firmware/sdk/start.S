// From reset to C. The loader has put .data in place.

  .section .entry, "ax"
  .globl _start
  .type _start, @function
_start:
  tail reset
  .size _start, . - _start

  .text
  .type reset, @function
reset:
  .cfi_startproc
  .cfi_undefined ra
  .option push
  .option norelax
  la gp, __global_pointer$
  .option pop
  la sp, __stack
  la tp, pqvp_tls_start
  la t0, pqvp_unhandled_trap_entry
  csrw mtvec, t0

  la t0, pqvp_bss_start
  la t1, pqvp_bss_end
  j 2f
1:
  sw zero, 0(t0)
  addi t0, t0, 4
2:
  bltu t0, t1, 1b

  call pqvp_run_main
  .cfi_endproc
  .size reset, . - reset

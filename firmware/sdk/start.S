// From reset to C.

  .section .entry, "ax"
  .globl _start
  .type _start, @function
_start:
  tail reset
  .size _start, . - _start

#ifdef PQVP_PLATFORM
  // The linker script checks the copy of the variables by the place of .tdata, which an empty
  // section would not have.
  .section .tdata.pqvp, "awT"
  .byte 0
#endif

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
#ifndef PQVP_CORE_LACKS_CSRS
  la t0, pqvp_unhandled_trap_entry
  csrw mtvec, t0
#endif

#ifdef PQVP_PLATFORM
  // The linker script lists what to copy from the program's memory, and what to clear.
  la a0, pqvp_copies_start
  la a1, pqvp_copies_end
  j 4f
1:
  lw t0, 0(a0)
  lw t1, 4(a0)
  lw t2, 8(a0)
  addi a0, a0, 12
  j 3f
2:
  lw a2, 0(t2)
  addi t2, t2, 4
  sw a2, 0(t0)
  addi t0, t0, 4
3:
  bltu t0, t1, 2b
4:
  bltu a0, a1, 1b
#ifndef PQVP_CORE_LACKS_CSRS
  fence.i  // Some of it may be code.
#endif

  la a0, pqvp_zeros_start
  la a1, pqvp_zeros_end
1:
  lw t0, 0(a0)
  lw t1, 4(a0)
  addi a0, a0, 8
  j 3f
2:
  sw zero, 0(t0)
  addi t0, t0, 4
3:
  bltu t0, t1, 2b
  bltu a0, a1, 1b
#else
  // The loader has put .data in place.
  la t0, pqvp_bss_start
  la t1, pqvp_bss_end
  j 2f
1:
  sw zero, 0(t0)
  addi t0, t0, 4
2:
  bltu t0, t1, 1b
#endif

  call pqvp_run_main
  .cfi_endproc
  .size reset, . - reset

// The frame of a cliff, which defines run() as a loop. Inside it, a0 is the checksum, t6 counts
// down, a7 points at 16 MiB of RAM, and the other registers that a callee may change are free.

#ifndef PQVP_PLATFORM
#define PQVP_CLINT_BASE 0x02000000
#endif
#define MTIMECMP (PQVP_CLINT_BASE + 0x4000)
#define MTIME (PQVP_CLINT_BASE + 0xbff8)
#define BUFFER_BYTES (16 << 20)

  .section .noinit, "aw", @nobits
  .balign 64
buffer:
  .space BUFFER_BYTES

  .macro begin
  .text
  .globl run
  .type run, @function
run:
  addi sp, sp, -16
  sw ra, 0(sp)
  csrr t0, mtvec
  sw t0, 4(sp)
  la a7, buffer
  li a0, 0
  .endm

  .macro repeat count
  li t6, \count
.Lagain:
  .endm

  .macro end
  addi t6, t6, -1
  bnez t6, .Lagain
  csrw mie, zero
  lw t0, 4(sp)
  csrw mtvec, t0
  lw ra, 0(sp)
  addi sp, sp, 16
  ret
  .size run, . - run
  .endm

  // Makes `count` functions that lie `stride` bytes apart. Each has 50 instructions.
  .equ stride, 200
  .macro functions count
  .option push
  .option norvc
  .balign 4
functions_start:
  .set number, 0
  .rept \count
  .rept 7
  addi a1, a0, number % 2000
  lw a2, number % 16 * 4(a7)
  slli a3, a1, 1 + number % 7
  xor a0, a3, a2
  srli a2, a1, 5
  add a0, a0, a2
  sw a1, number % 13 * 4(a7)
  .set number, number + 1
  .endr
  ret
  .endr
functions_end:
  .option pop
  .endm

  .macro call_functions
  la t2, functions_start
  la t1, functions_end
1:
  jalr t2
  addi t2, t2, stride
  bne t2, t1, 1b
  .endm

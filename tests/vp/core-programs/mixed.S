# A random mix of what meets the prefetcher: loads and stores, aligned or not and in both memories,
# slow arithmetic, and jumps behind each of them. wait-states.json has the real core's cycles for it.
  .text
  .globl main
main: mv s2, ra; la s0, d; la s1, c; li s3, 20
loop:
  lw a3, 24(s0)
  sw t1, 12(s0)
  csrr a4, mscratch
  lw a4, 20(s1)
  jal leaf2
  mv a2, s1; lw a2, 4(a2)
  lw t1, 24(s0)
  mv a4, s0; lw a4, 4(a4)
  jal leaf0
  sw a4, 24(s0)
  csrr a1, mscratch
  blt a3, a0, 1f; addi a0, a0, 1; 1:
  la a5, 1f; jalr a5, a5; nop; 1:
  mv a0, a1
  lw a4, 16(s0)
  la a5, 1f; lw a1, 0(s1); jalr a5, a5; nop; 1:
  lw a1, 20(s1)
  lw a1, 8(s1)
  sw a2, 14(s0)
  add a1, a4, a3
  add a0, a4, t1
  sw t1, 16(s0)
  lw a0, 26(s0)
  mv a2, a0
  addi t1, t1, 3
  lw a4, 8(s1)
  addi t1, t1, 3
  csrr t1, mscratch
  la a5, 1f; jr a5; nop; 1:
  blt a3, a0, 1f; addi a0, a0, 1; 1:
  mulh a0, a3, a0
  la a5, 1f; sw a5, 64(s0); lw a5, 64(s0); sw a0, 0(s0); jr a5; nop; 1:
  la a5, 1f; jr a5; nop; 1:
  lw a4, 16(s0)
  mv a4, a4
  sw a3, 0(s0)
  la a5, 1f; sw a5, 64(s0); lw a5, 64(s0); lw a1, 0(s1); jr a5; nop; 1:
  addi a3, a3, 1
  mulh a1, a3, a0
  divu a3, a0, t1
  lw a2, 24(s0)
  lw a2, 15(s0)
  lw t1, 12(s0)
  mv a0, s1; lw a0, 4(a0)
  mv a4, s0; lw a4, 4(a4)
  jal leaf1
  la a5, 1f; jr a5; nop; 1:
  xor a1, a4, a4
  divu a2, t1, t1
  lw a2, 24(s0)
  jal leaf5
  sw a2, 21(s0)
  la a5, 1f; sw a5, 64(s0); lw a5, 64(s0); addi a0, a0, 1; jr a5; nop; 1:
  la a5, 1f; jalr a5, a5; nop; 1:
  add a1, a1, a2
  xor a4, a4, a0
  xor a0, t1, a0
  sw t1, 12(s0)
  lw a4, 11(s0)
  csrr a3, mscratch
  csrr a1, mscratch
  mv a2, a2
  sw a4, 20(s0)
  la a5, 1f; sw a5, 64(s0); lw a5, 64(s0); jr a5; nop; 1:
  la a5, 1f; sw a5, 64(s0); lw a5, 64(s0); lw a1, 1(s0); jr a5; nop; 1:
  mulh t1, a4, a2
  lw a2, 27(s0)
  lw a0, 8(s0)
  mv a0, s1; lw a0, 4(a0)
  jal leaf5
  mulh a1, a4, t1
  sw a1, 12(s0)
  lw a2, 11(s0)
  mv a3, s0; lw a3, 4(a3)
  mulh a0, t1, a1
  addi a1, a1, 3
  xor t1, t1, a1
  xor a0, a3, a2
  blt a0, a3, 1f; addi a0, a0, 1; 1:
  jal leaf1
  jal leaf2
  jal leaf1
  blt a4, a3, 1f; addi a0, a0, 1; 1:
  mv a3, a3
  mv a2, a3
  blt a3, a1, 1f; addi a0, a0, 1; 1:
  la a5, 1f; jalr a5, a5; nop; 1:
  blt t1, a2, 1f; addi a0, a0, 1; 1:
  la a5, 1f; lw a1, 0(s1); jalr a5, a5; nop; 1:
  lw a1, 11(s0)
  mv a1, s1; lw a1, 4(a1)
  j 1f; nop; 1:
  mv a1, a1
  mv t1, a2
  xor a4, a3, a3
  lw a4, 4(s0)
  mv t1, s1; lw t1, 4(t1)
  la a5, 1f; sw a5, 64(s0); lw a5, 64(s0); lw a1, 0(s1); jr a5; nop; 1:
  blt a3, t1, 1f; addi a0, a0, 1; 1:
  sw a1, 12(s0)
  xor a4, a2, t1
  add a4, t1, t1
  mv a0, s0; lw a0, 4(a0)
  mv a3, s0; lw a3, 4(a3)
  jal leaf2
  jal leaf0
  addi a1, a1, 1
  mulh a1, a1, a2
  lw t1, 18(s0)
  mul a4, a3, a0
  addi a4, a4, 3
  addi a3, a3, 1
  mul a4, a1, a0
  j 1f; nop; 1:
  la a5, 1f; sw a5, 64(s0); lw a5, 64(s0); lw a1, 1(s0); jr a5; nop; 1:
  sw a2, 2(s0)
  mul t1, a1, t1
  lw a3, 20(s0)
  sw a3, 20(s0)
  addi t1, t1, 3
  mv t1, s0; lw t1, 4(t1)
  sw a1, 2(s0)
  lw t1, 25(s0)
  lw t1, 4(s0)
  mulh a2, a2, a0
  lw a1, 12(s0)
  divu a1, a4, a3
  lw a3, 21(s0)
  la a5, 1f; sw a5, 64(s0); lw a5, 64(s0); addi a0, a0, 1; jr a5; nop; 1:
  mulh a4, a0, a0
  lw a3, 16(s1)
  blt a1, a1, 1f; addi a0, a0, 1; 1:
  add t1, a3, a2
  addi a4, a4, 1
  sw t1, 8(s0)
  xor a3, a3, a2
  mv a2, a2
  jal leaf4
  xor a1, t1, a4
  jal leaf5
  sw t1, 4(s0)
  add a3, a2, a3
  lw a2, 24(s0)
  mv a4, s0; lw a4, 4(a4)
  sw a2, 0(s0)
  addi a2, a2, 3
  lw a4, 8(s0)
  mv a3, s0; lw a3, 4(a3)
  xor a4, a0, a3
  blt a1, a2, 1f; addi a0, a0, 1; 1:
  addi s3, s3, -1; bnez s3, loop; andi a0, a0, 63; jr s2
leaf0: ret
leaf1: sw a0, 0(s0); ret
leaf2: sw ra, 68(s0); lw ra, 68(s0); addi a0, a0, 1; ret
leaf3: lw a1, 0(s1); ret
leaf4: sw ra, 68(s0); lw ra, 68(s0); lw a2, 4(s0); ret
leaf5: sw ra, 68(s0); lw ra, 68(s0); ret
  .section .rodata
  .balign 4
c: .word 1, 22, 333, 4444, 55555, 666666, 7777777, 88888888
  .data
  .balign 4
d: .fill 32, 4, 0x1234567

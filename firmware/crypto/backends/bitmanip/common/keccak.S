// Keccak-f[1600] for Zbb, on the split lanes of interleaved.h.
//
// A round reads one copy of the state and writes another, five words at a time: first the even
// words of each plane, and then the odd. All ten parities grow in registers meanwhile. The odd
// words of plane 3 come last, and stay in their registers, since the next round has used them up
// by the time that it needs those for the odd parities.

#define EVEN_EFFECTS s0, s1, s2, s3, s4  // What theta adds to each column.
#define ODD_EFFECTS s5, s6, s7, s8, s9
#define EVEN_PARITIES a1, a2, a3, a4, a5
// One set holds the plane at hand. The other holds the kept words, and later the odd parities.
#define SET_A t0, t1, t2, t3, t4
#define SET_B a6, a7, t5, s10, s11
#define SCRATCH t6
#define CONSTANTS ra

  .equ EVEN, 0
  .equ ODD, 1
  .equ KEPT_PLANE, 3

  // The stack frame, which starts with the second copy of the state.
  .equ CONSTANTS_END, 200
  .equ SAVED, 204
  .equ FRAME_BYTES, 256

  .macro word access, register, x, y, half, base
  \access \register, 8 * (\x + 5 * \y) + 4 * (\half)(\base)
  .endm

  .macro xor_nth out, in, n, registers:vararg
  .set position, 0
  .irp register, \registers
  .if position == \n
  xor \out, \in, \register
  .endif
  .set position, position + 1
  .endr
  .endm

  // Finds the word that rho and pi bring to place x of the plane at hand. A rotation by an odd
  // number of bits swaps a lane's two words.
  .macro find_source x, bits
  .set column, (\x + 3 * plane) % 5
  .set source_half, half ^ (\bits & 1)
  .set is_kept, \x == KEPT_PLANE && source_half == ODD
  .endm

  .macro fetch out, x, bits, from
  find_source \x, \bits
  .if is_kept == 0
  word lw, \out, column, \x, source_half, \from
  .endif
  .endm

  .macro theta_rho out, x, bits, kept
  find_source \x, \bits
  .if is_kept
  xor_nth \out, \kept, column, ODD_EFFECTS
  .else
  xor_nth \out, \out, column+5*source_half, EVEN_EFFECTS, ODD_EFFECTS
  .endif
  .set turn, (\bits + 1 - half) / 2
  .if turn != 0
  rori \out, \out, 32 - turn
  .endif
  .endm

  .macro gather from, kept, bits0, bits1, bits2, bits3, bits4, b0, b1, b2, b3, b4
  fetch \b0, 0, \bits0, \from
  fetch \b1, 1, \bits1, \from
  fetch \b2, 2, \bits2, \from
  fetch \b3, 3, \bits3, \from
  fetch \b4, 4, \bits4, \from
  theta_rho \b0, 0, \bits0, \kept
  theta_rho \b1, 1, \bits1, \kept
  theta_rho \b2, 2, \bits2, \kept
  theta_rho \b3, 3, \bits3, \kept
  theta_rho \b4, 4, \bits4, \kept
  .endm

  // Word 0 of a plane is made last, so that `spare` is free for iota's constant.
  .macro new_word out, x, to, a, b, c, spare
  .if plane == 0 && \x == 0
  lw \spare, constant + 4 * half(CONSTANTS)
  .endif
  andn \out, \c, \b
  xor \out, \out, \a
  .if plane == 0 && \x == 0
  xor \out, \out, \spare
  .endif
  word sw, \out, \x, plane, half, \to
  .endm

  .macro chi_word parity, terms:vararg
  .if is_first
  new_word \parity, \terms
  .else
  new_word SCRATCH, \terms
  xor \parity, \parity, SCRATCH
  .endif
  .endm

  .macro chi to, b0, b1, b2, b3, b4, c0, c1, c2, c3, c4
  chi_word \c1, 1, \to, \b1, \b2, \b3
  chi_word \c2, 2, \to, \b2, \b3, \b4
  chi_word \c3, 3, \to, \b3, \b4, \b0
  chi_word \c4, 4, \to, \b4, \b0, \b1
  chi_word \c0, 0, \to, \b0, \b1, \b2, \b3
  .set is_first, 0
  .endm

  .macro each operation, d0, d1, d2, d3, d4, a0, a1, a2, a3, a4, b0, b1, b2, b3, b4
  \operation \d0, \a0, \b0
  \operation \d1, \a1, \b1
  \operation \d2, \a2, \b2
  \operation \d3, \a3, \b3
  \operation \d4, \a4, \b4
  .endm

  // The round has no more use for theta's effects, so their registers are free.
  .macro chi_in_place b0, b1, b2, b3, b4, parities:vararg
  each andn, EVEN_EFFECTS, \b2, \b3, \b4, \b0, \b1, \b1, \b2, \b3, \b4, \b0
  each xor, \b0, \b1, \b2, \b3, \b4, \b0, \b1, \b2, \b3, \b4, EVEN_EFFECTS
  each xor, \parities, \parities, \b0, \b1, \b2, \b3, \b4
  .endm

  .macro theta e0, e1, e2, e3, e4, o0, o1, o2, o3, o4
  each xor, ODD_EFFECTS, \o4, \o0, \o1, \o2, \o3, \e1, \e2, \e3, \e4, \e0
  each rori, EVEN_EFFECTS, \o1, \o2, \o3, \o4, \o0, 31, 31, 31, 31, 31
  each xor, EVEN_EFFECTS, EVEN_EFFECTS, \e4, \e0, \e1, \e2, \e3
  .endm

  .macro gather_plane y, from, k0, k1, k2, k3, k4, at_hand:vararg
  .set plane, \y
  .if plane == 0
  gather \from, \k3, 0, 44, 43, 21, 14, \at_hand
  .elseif plane == 1
  gather \from, \k1, 28, 20, 3, 45, 61, \at_hand
  .elseif plane == 2
  gather \from, \k4, 1, 6, 25, 8, 18, \at_hand
  .elseif plane == 3
  gather \from, \k2, 27, 36, 10, 15, 56, \at_hand
  .else
  gather \from, \k0, 62, 55, 39, 41, 2, \at_hand
  .endif
  .endm

  // The first set comes with the odd parities, and leaves with the kept words. The second does the
  // opposite.
  .macro round from, to, b0, b1, b2, b3, b4, other:vararg
  theta EVEN_PARITIES, \b0, \b1, \b2, \b3, \b4
  .set half, EVEN
  .set is_first, 1
  .irp y, 0, 1, 2, 3, 4
  gather_plane \y, \from, \other, \b0, \b1, \b2, \b3, \b4
  chi \to, \b0, \b1, \b2, \b3, \b4, EVEN_PARITIES
  .endr
  .set half, ODD
  .set is_first, 1
  .irp y, 2, 0, 1, 4  // Plane 2 takes the last of the kept words.
  gather_plane \y, \from, \other, \b0, \b1, \b2, \b3, \b4
  chi \to, \b0, \b1, \b2, \b3, \b4, \other
  .endr
  gather_plane KEPT_PLANE, \from, \other, \b0, \b1, \b2, \b3, \b4
  chi_in_place \b0, \b1, \b2, \b3, \b4, \other
  .endm

  .macro half_plane access, y, half, registers:vararg
  .set column, 0
  .irp register, \registers
  word \access, \register, column, \y, \half, a0
  .set column, column + 1
  .endr
  .endm

  // Leaves the last plane that it loads in SET_B.
  .macro find_parities half, parities:vararg
  half_plane lw, 0, \half, \parities
  .irp y, 1, 2, 4, KEPT_PLANE
  half_plane lw, \y, \half, SET_B
  each xor, \parities, \parities, SET_B
  .endr
  .endm

  .macro frame access
  .set slot, SAVED
  .irp register, ra, EVEN_EFFECTS, ODD_EFFECTS, s10, s11
  \access \register, slot(sp)
  .set slot, slot + 4
  .endr
  .endm

  .section .text.keccak_permute_split, "ax"
  .globl keccak_permute_split
  .type keccak_permute_split, @function
keccak_permute_split:
  addi sp, sp, -FRAME_BYTES
  frame sw
  la CONSTANTS, split_constants
  addi SCRATCH, CONSTANTS, 24 * 8
  sw SCRATCH, CONSTANTS_END(sp)
  find_parities EVEN, EVEN_PARITIES
  find_parities ODD, SET_A
1:
  .set constant, 0
  round a0, sp, SET_A, SET_B
  .set constant, 8
  round sp, a0, SET_B, SET_A
  lw SCRATCH, CONSTANTS_END(sp)
  addi CONSTANTS, CONSTANTS, 16
  bne CONSTANTS, SCRATCH, 1b

  half_plane sw, KEPT_PLANE, ODD, SET_B
  frame lw
  addi sp, sp, FRAME_BYTES
  ret
  .size keccak_permute_split, . - keccak_permute_split

  // The shift register of FIPS 202 gives bits 0, 1, 3, 7, 15, 31 and 63 of each round's constant.
  // Only the first is even.
  .section .rodata.keccak_split_constants, "a"
  .balign 4
split_constants:
  .set shift_register, 1
  .rept 24
  .word shift_register & 1
  .set odd_bits, 0
  .irp place, 0, 1, 3, 7, 15, 31
  .set shift_register, (shift_register << 1) ^ ((shift_register >> 7) * 0x171)
  .set odd_bits, odd_bits | ((shift_register & 1) << \place)
  .endr
  .word odd_bits
  .set shift_register, (shift_register << 1) ^ ((shift_register >> 7) * 0x171)
  .endr

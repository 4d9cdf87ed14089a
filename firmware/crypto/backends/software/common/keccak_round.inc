// The steps of a round of Keccak-f[1600], for any place that can hold lanes.
//
// The including file names the places: B0 to B4 for the plane at hand, C0 to C4 for the next
// parities of the columns, P3 and P4 for the last two's present parities, and D0 to D4 for what
// theta adds to each column. It also defines these macros:
//
//   theta_effect D, left, right   D = left ^ (right rotated by 1)
//   gather B, index, D, bits      B = (lane `index` ^ D) rotated by `bits`
//   chi index, C, a, b, op, c     new lane `index` = a ^ (b op c), with iota for lane 0
//   flip B                        B = ~B

#include "firmware/crypto/backends/software/common/keccak_complement.h"

  .macro keccak_round
  theta_effect D0, P4, C1
  theta_effect D1, C0, C2
  theta_effect D2, C1, P3
  theta_effect D3, C2, P4
  theta_effect D4, P3, C0

  gather B0, 0, D0, 0
  gather B1, 6, D1, 44
  gather B2, 12, D2, 43
  gather B3, 18, D3, 21
  gather B4, 24, D4, 14
  chi 0, C0, B0, B1, or, B2
  chi 2, C2, B2, B3, and, B4
  chi 3, C3, B3, B4, or, B0
  chi 4, C4, B4, B0, and, B1
  flip B2
  chi 1, C1, B1, B2, or, B3

  gather B0, 3, D3, 28
  gather B1, 9, D4, 20
  gather B2, 10, D0, 3
  gather B3, 16, D1, 45
  gather B4, 22, D2, 61
  chi 5, C0, B0, B1, or, B2
  chi 6, C1, B1, B2, and, B3
  chi 8, C3, B3, B4, or, B0
  chi 9, C4, B4, B0, and, B1
  flip B4
  chi 7, C2, B2, B3, or, B4

  gather B0, 1, D1, 1
  gather B1, 7, D2, 6
  gather B2, 13, D3, 25
  gather B3, 19, D4, 8
  gather B4, 20, D0, 18
  chi 10, C0, B0, B1, or, B2
  chi 11, C1, B1, B2, and, B3
  chi 14, C4, B4, B0, and, B1
  flip B3
  chi 12, C2, B2, B3, and, B4
  chi 13, C3, B3, B4, or, B0

  gather B0, 4, D4, 27
  gather B1, 5, D0, 36
  gather B2, 11, D1, 10
  gather B3, 17, D2, 15
  gather B4, 23, D3, 56
  chi 15, C0, B0, B1, and, B2
  chi 16, C1, B1, B2, or, B3
  chi 19, C4, B4, B0, or, B1
  flip B3
  chi 17, C2, B2, B3, or, B4
  chi 18, C3, B3, B4, and, B0

  gather B0, 2, D2, 62
  gather B1, 8, D3, 55
  gather B2, 14, D4, 39
  gather B3, 15, D0, 41
  gather B4, 21, D1, 2
  chi 22, C2, B2, B3, and, B4
  chi 23, C3, B3, B4, or, B0
  chi 24, C4, B4, B0, and, B1
  flip B1
  chi 20, C0, B0, B1, and, B2
  chi 21, C1, B1, B2, or, B3
  .endm

  .section .rodata.keccak_round_constants, "a"
  .balign 8
round_constants:
  .quad 0x0000000000000001, 0x0000000000008082, 0x800000000000808a, 0x8000000080008000
  .quad 0x000000000000808b, 0x0000000080000001, 0x8000000080008081, 0x8000000000008009
  .quad 0x000000000000008a, 0x0000000000000088, 0x0000000080008009, 0x000000008000000a
  .quad 0x000000008000808b, 0x800000000000008b, 0x8000000000008089, 0x8000000000008003
  .quad 0x8000000000008002, 0x8000000000000080, 0x000000000000800a, 0x800000008000000a
  .quad 0x8000000080008081, 0x8000000000008080, 0x0000000080000001, 0x8000000080008008
round_constants_end:

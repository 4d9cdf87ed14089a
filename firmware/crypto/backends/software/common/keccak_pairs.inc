// A round of Keccak-f[1600] with each lane in a pair of registers, low half first.
//
// Besides the places of keccak_round.inc, the including file names a pair SCRATCH, and defines the
// macros `pair`, `flip`, `rotate`, `iota`, `load_lane` and `store_lane`. The parities of the first
// SUMMED_COLUMNS columns grow as the lanes are made. For the others, C gets just the last lane.

#include "firmware/crypto/backends/software/common/keccak_round.inc"

  .macro theta_effect low, high, left_low, left_high, right_low, right_high
  rotate \low, \high, \right_low, \right_high, 1
  pair xor, \low, \high, \low, \high, \left_low, \left_high
  .endm

  .macro gather low, high, index, effect_low, effect_high, bits
  .if \bits == 0
  load_lane \low, \high, \index
  pair xor, \low, \high, \low, \high, \effect_low, \effect_high
  .else
  load_lane SCRATCH, \index
  pair xor, SCRATCH, SCRATCH, \effect_low, \effect_high
  .if \bits < 32
  rotate \low, \high, SCRATCH, \bits
  .else
  rotate \high, \low, SCRATCH, \bits-32
  .endif
  .endif
  .endm

  .macro new_lane index, low, high, a_low, a_high, b_low, b_high, operation, c_low, c_high
  pair \operation, \low, \high, \b_low, \b_high, \c_low, \c_high
  pair xor, \low, \high, \low, \high, \a_low, \a_high
  .if \index == 0
  iota \low, \high
  .endif
  store_lane \low, \high, \index
  .endm

  .macro chi index, low, high, terms:vararg
  .set summed, \index % 5 < SUMMED_COLUMNS
  .if (summed && \index < 5) || (summed == 0 && \index >= 20)
  new_lane \index, \low, \high, \terms
  .else
  new_lane \index, SCRATCH, \terms
  .if summed
  pair xor, \low, \high, \low, \high, SCRATCH
  .endif
  .endif
  .endm

  .macro saved_registers access, first
  .set slot, \first
  .irp register, ra, s0, s1, s2, s3, s4, s5, s6, s7, s8, s9, s10, s11
  \access \register, slot(sp)
  .set slot, slot + 4
  .endr
  .endm

// Rows of A from RAM.

  // a0 moves on whenever the offset would be out of reach.
  .macro fetch register, word
  .if (\word) > 0 && (\word) % 256 == 0
  addi a0, a0, 1024
  .endif
  lw \register, (\word) % 256 * 4(a0)
  .endm

#include "firmware/crypto/backends/csram/frodo/rows.inc"

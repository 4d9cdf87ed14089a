// Rows of A straight from the Keccak unit, whose state the caller has set. The argument is unused.

#include <pqvp/encodings/tyrca.h>

  .equ RATE_WORDS, 42

  .macro fetch register, word
  .if (\word) % RATE_WORDS == 0
  .insn r TYRCA_OPCODE, TYRCA_UNIT_KECCAK, TYRCA_KECCAK_PERMUTE, zero, zero, zero
  .insn r TYRCA_OPCODE, TYRCA_UNIT_KECCAK, TYRCA_KECCAK_READ, \register, zero, zero
  .else
  li a0, (\word) % RATE_WORDS
  .insn r TYRCA_OPCODE, TYRCA_UNIT_KECCAK, TYRCA_KECCAK_READ, \register, a0, zero
  .endif
  .endm

#include "firmware/crypto/backends/csram/frodo/rows.inc"

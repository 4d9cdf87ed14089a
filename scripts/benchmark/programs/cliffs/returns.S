// Returns that do not go back to their call: one skips a word, and one switches coroutines.
#include "loop.inc"

  begin
  la a2, coroutine
  repeat 8000000
  jal add_next_word
  .word 12345
  jal switch
  end

add_next_word:
  lhu a1, 0(ra)
  add a0, a0, a1
  addi ra, ra, 4
  ret

switch:
  mv a1, ra
  mv ra, a2
  mv a2, a1
  ret

coroutine:
  xor a0, a0, t6
  jal switch
  j coroutine

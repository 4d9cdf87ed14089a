// 300,000 instructions, all of them hot.
#include "loop.inc"

  begin
  repeat 300
  call_functions
  end

  functions 6000

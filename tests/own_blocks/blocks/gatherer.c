// Prints what the gatherer gets as rs3, after as many cycles as the argument says, and a loaded
// sum.

#include <pqvp/hints.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>

int main(int argc, char** argv) {
  static uint32_t word = 1000;
  static uint32_t delay;
  delay = argc > 1 ? strtoul(argv[1], NULL, 10) : 0;
  PQVP_SECRET(&delay, sizeof delay);
  uint32_t third = 0;
  // More than the ids can count. Each has a load just before it, whose result it must wait for.
  for (int i = 0; i < 10; ++i) {
    third = 1;
    __asm__ volatile("lw t0, %2\n.insn r4 0x5b, 0, 0, %0, %1, x0, t0"
                     : "+r"(third)
                     : "r"(delay), "m"(word)
                     : "t0");
  }
  uint32_t sum = 5;
  __asm__ volatile(".insn r4 0x5b, 1, 0, %0, %1, x0, %0" : "+r"(sum) : "r"(&word) : "memory");
  printf("%d %d\n", (int)third, (int)sum);
  return 0;
}

// Sums a secret word by DMA, and branches on the sum. With an argument, it loads from a device.

#include <pqvp/board.h>
#include <pqvp/hints.h>
#include <stdint.h>
#include <stdio.h>

int main(int argc, char** argv) {
  (void)argv;
  static uint32_t word = 3;
  PQVP_SECRET(&word, sizeof word);
  const uintptr_t address = argc > 1 ? PQVP_CLINT_BASE : (uintptr_t)&word;
  uint32_t sum = 0;
  PQVP_REGION_BEGIN("sum");
  for (int i = 0; i < 1000; ++i) {
    __asm__ volatile(".insn r4 0x5b, 1, 0, %0, %1, x0, %0" : "+r"(sum) : "r"(address) : "memory");
  }
  PQVP_REGION_END();
  uint32_t zero = 0;
  PQVP_REGION_BEGIN("wipe");
  __asm__ volatile(".insn r4 0x5b, 1, 0, %0, %1, x0, %0" : "+r"(zero) : "r"(&zero) : "memory");
  PQVP_REGION_END();
  if (sum == 3000) puts("right");
  return 0;
}

#pragma once

#include <stdint.h>

#include "firmware/sdk/include/pqvp/hints.h"

#define NOINLINE __attribute__((noinline))

// Retires two instructions for each round.
static NOINLINE void spin(unsigned rounds) {
  __asm__ volatile("1: addi %0, %0, -1\n bnez %0, 1b" : "+r"(rounds));
}

// Has a frame of a little over 1,024 bytes, and writes it from the top down.
static NOINLINE void fill_frame(void) {
  volatile uint8_t buffer[1024];
  for (int i = 1023; i >= 0; --i) buffer[i] = 1;
}

// Takes a little over 256 bytes for each level.
static NOINLINE unsigned recurse(unsigned levels) {
  volatile unsigned pad[64];
  pad[0] = levels;
  return levels == 0 ? 0 : recurse(levels - 1) + pad[0];
}

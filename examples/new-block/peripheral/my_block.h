#pragma once

// The driver of my_block, which multiplies two numbers of 16 bits modulo its modulus. Its address
// and its interrupt come from platform.toml, as PQVP_MY_BLOCK_BASE and PQVP_MY_BLOCK_INTERRUPT.

#include <pqvp/board.h>
#include <stdint.h>

// A write must be a whole word, and one to A or B must not come during a job. Any other write, and
// any other offset, is a bus error.
enum {
  MY_BLOCK_A = 0x0,
  MY_BLOCK_B = 0x4,       // Writing it starts a job. It reads as zero.
  MY_BLOCK_STATUS = 0x8,  // Writing DONE clears that, and with it the interrupt.
  MY_BLOCK_RESULT = 0xc,  // Read-only.

  MY_BLOCK_BUSY = 1,
  MY_BLOCK_DONE = 2,
};

static inline volatile uint32_t* my_block_register(uint32_t offset) {
  return pqvp_register32(PQVP_MY_BLOCK_BASE + offset);
}

static inline void my_block_start(uint32_t a, uint32_t b) {
  *my_block_register(MY_BLOCK_A) = a;
  *my_block_register(MY_BLOCK_B) = b;
}

// Waits for the job to end, and returns the product.
static inline uint32_t my_block_finish(void) {
  while ((*my_block_register(MY_BLOCK_STATUS) & MY_BLOCK_DONE) == 0) continue;
  *my_block_register(MY_BLOCK_STATUS) = MY_BLOCK_DONE;
  return *my_block_register(MY_BLOCK_RESULT);
}

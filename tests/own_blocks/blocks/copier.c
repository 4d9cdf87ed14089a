// Copies in place and apart, asleep and beside the core's own work, and then past the end of
// memory.

#include <pqvp/board.h>
#include <pqvp/csr.h>
#include <pqvp/hints.h>
#include <pqvp/plic.h>
#include <pqvp/trap.h>
#include <stdio.h>

enum { WORDS = 256, DONE = 2, ERROR = 4 };

static _Alignas(1024) volatile uint32_t source[WORDS];
static _Alignas(1024) volatile uint32_t copy[WORDS + 1];

static void start(uintptr_t from, uintptr_t to) {
  volatile uint32_t* const registers = pqvp_register32(PQVP_COPIER_BASE);
  registers[0] = from;
  registers[1] = to;
  registers[2] = WORDS;
}

static uint32_t finish(bool sleeps) {
  volatile uint32_t* const status = pqvp_register32(PQVP_COPIER_BASE + 12);
  if (sleeps) __asm__ volatile("wfi");
  while ((*status & DONE) == 0) continue;
  const uint32_t last = *status;
  *status = 0;
  pqvp_plic_complete(pqvp_plic_claim());
  return last;
}

int main(int argc, char** argv) {
  (void)argv;
  pqvp_plic_enable(PQVP_COPIER_INTERRUPT, 1);
  PQVP_CSR_SET(mie, 1U << PQVP_EXTERNAL_INTERRUPT);
  for (uint32_t i = 0; i < WORDS; ++i) source[i] = i * 0x01020305;
  PQVP_SECRET(source, 4);

  PQVP_REGION_BEGIN("copy");
  start((uintptr_t)source, (uintptr_t)copy);
  int wrong = finish(true) != DONE;
  PQVP_REGION_END();
  start((uintptr_t)copy, (uintptr_t)copy);
  wrong += finish(false) != DONE;
  for (uint32_t i = 0; i < WORDS; ++i) {
    if (copy[i] != i * 0x01020305 + 2) wrong = puts("a word is wrong");
  }
  wrong += copy[WORDS] != 0;
  if (argc > 1) {
    start((uintptr_t)source, 0x70000000);
    wrong += finish(true) != (DONE | ERROR);
  }
  return wrong != 0;
}

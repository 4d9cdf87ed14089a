#include <pqvp/board.h>
#include <pqvp/finisher.h>
#include <stdlib.h>

enum { PASS = 0x5555, FAIL = 0x3333, RESET = 0x7777 };

_Noreturn void pqvp_finish(uint8_t status) {
#if defined(PQVP_PLATFORM) && !defined(PQVP_FINISHER_BASE)
  _Exit(status);
#else
  *pqvp_register32(PQVP_FINISHER_BASE) = status == 0 ? PASS : (uint32_t)status << 16 | FAIL;
  for (;;) __asm__ volatile("wfi");
#endif
}

_Noreturn void pqvp_reset(void) {
#if defined(PQVP_PLATFORM) && !defined(PQVP_FINISHER_BASE)
  *pqvp_register32(PQVP_ABSENT(finisher)) = RESET;
#else
  *pqvp_register32(PQVP_FINISHER_BASE) = RESET;
#endif
  for (;;) __asm__ volatile("wfi");
}

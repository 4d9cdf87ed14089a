#include <pqvp/board.h>
#include <pqvp/finisher.h>
#include <stdlib.h>

enum { PASS = 0x5555, FAIL = 0x3333 };

_Noreturn void pqvp_finish(uint8_t status) {
#if defined(PQVP_PLATFORM) && !defined(PQVP_FINISHER_BASE)
  _Exit(status);
#else
  *pqvp_register32(PQVP_FINISHER_BASE) = status == 0 ? PASS : (uint32_t)status << 16 | FAIL;
  for (;;) __asm__ volatile("wfi");
#endif
}

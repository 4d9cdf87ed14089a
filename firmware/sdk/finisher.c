#include <pqvp/board.h>
#include <pqvp/finisher.h>

enum { PASS = 0x5555, FAIL = 0x3333 };

_Noreturn void pqvp_finish(uint8_t status) {
  *pqvp_register32(PQVP_FINISHER_BASE) = status == 0 ? PASS : (uint32_t)status << 16 | FAIL;
  for (;;) __asm__ volatile("wfi");
}

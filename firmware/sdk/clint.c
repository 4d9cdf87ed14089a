#include <pqvp/board.h>
#include <pqvp/clint.h>

enum {
  MSIP = PQVP_CLINT_BASE,
  MTIMECMP = PQVP_CLINT_BASE + 0x4000,
  MTIME = PQVP_CLINT_BASE + 0xbff8,
};

uint64_t pqvp_clint_time(void) {
  const volatile uint32_t* halves = pqvp_register32(MTIME);
  for (;;) {
    const uint32_t high = halves[1];
    const uint32_t low = halves[0];
    // The low half may have wrapped between the two reads.
    if (halves[1] == high) return (uint64_t)high << 32 | low;
  }
}

void pqvp_clint_set_alarm(uint64_t time) {
  volatile uint32_t* halves = pqvp_register32(MTIMECMP);
  // Writing the halves in this order avoids a spurious interrupt from a half-written time.
  halves[0] = UINT32_MAX;
  halves[1] = (uint32_t)(time >> 32);
  halves[0] = (uint32_t)time;
}

void pqvp_clint_set_software_interrupt(bool pending) { *pqvp_register32(MSIP) = pending; }

#include <pqvp/clint.h>

#include "devices.h"

enum { MSIP = 0, MTIMECMP = 0x4000, MTIME = 0xbff8 };

static volatile uint32_t* clint_register(uint32_t offset) {
  return pqvp_register32(PQVP_CLINT_BASE + offset);
}

uint64_t pqvp_clint_time(void) {
  const volatile uint32_t* halves = clint_register(MTIME);
  for (;;) {
    const uint32_t high = halves[1];
    const uint32_t low = halves[0];
    // The low half may have wrapped between the two reads.
    if (halves[1] == high) return (uint64_t)high << 32 | low;
  }
}

void pqvp_clint_set_alarm(uint64_t time) {
  volatile uint32_t* halves = clint_register(MTIMECMP);
  // Writing the halves in this order avoids a spurious interrupt from a half-written time.
  halves[0] = UINT32_MAX;
  halves[1] = (uint32_t)(time >> 32);
  halves[0] = (uint32_t)time;
}

void pqvp_clint_set_software_interrupt(bool pending) { *clint_register(MSIP) = pending; }

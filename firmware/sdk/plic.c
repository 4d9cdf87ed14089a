#include <pqvp/plic.h>

#include "devices.h"

// Context 0 is the core's machine mode.
enum { PRIORITIES = 0, ENABLES = 0x2000, THRESHOLD = 0x200000, CLAIM = 0x200004 };

static volatile uint32_t* plic_register(uint32_t offset) {
  return pqvp_register32(PQVP_PLIC_BASE + offset);
}

void pqvp_plic_enable(uint32_t source, uint32_t priority) {
  plic_register(ENABLES)[source / 32] |= 1U << source % 32;
  plic_register(PRIORITIES)[source] = priority;
}

void pqvp_plic_disable(uint32_t source) {
  plic_register(ENABLES)[source / 32] &= ~(1U << source % 32);
}

void pqvp_plic_set_threshold(uint32_t threshold) { *plic_register(THRESHOLD) = threshold; }

uint32_t pqvp_plic_claim(void) { return *plic_register(CLAIM); }

void pqvp_plic_complete(uint32_t source) { *plic_register(CLAIM) = source; }

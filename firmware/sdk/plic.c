#include <pqvp/board.h>
#include <pqvp/plic.h>

// Context 0 is the core's machine mode.
enum {
  PRIORITIES = PQVP_PLIC_BASE,
  ENABLES = PQVP_PLIC_BASE + 0x2000,
  THRESHOLD = PQVP_PLIC_BASE + 0x200000,
  CLAIM = PQVP_PLIC_BASE + 0x200004,
};

void pqvp_plic_enable(uint32_t source, uint32_t priority) {
  pqvp_register32(ENABLES)[source / 32] |= 1U << source % 32;
  pqvp_register32(PRIORITIES)[source] = priority;
}

void pqvp_plic_disable(uint32_t source) {
  pqvp_register32(ENABLES)[source / 32] &= ~(1U << source % 32);
}

void pqvp_plic_set_threshold(uint32_t threshold) { *pqvp_register32(THRESHOLD) = threshold; }

uint32_t pqvp_plic_claim(void) { return *pqvp_register32(CLAIM); }

void pqvp_plic_complete(uint32_t source) { *pqvp_register32(CLAIM) = source; }

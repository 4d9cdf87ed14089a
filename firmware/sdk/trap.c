#include <pqvp/csr.h>
#include <pqvp/trap.h>
#include <stddef.h>

// On a core without CSRs, a program that uses these functions does not link.
#ifndef PQVP_CORE_LACKS_CSRS

static pqvp_trap_handler installed_handler;

// In trap_entry.S.
void pqvp_unhandled_trap_entry(void);
void pqvp_handled_trap_entry(void);

__attribute__((interrupt("machine"))) void pqvp_call_trap_handler(void) {
  // A host call in the handler may be a trap of its own, which overwrites mepc and mstatus.
  const uint32_t status = PQVP_CSR_READ(mstatus);
  const uint32_t cause = PQVP_CSR_READ(mcause);
  struct pqvp_trap trap = {
      .is_interrupt = cause >> 31,
      .code = cause & INT32_MAX,
      .value = PQVP_CSR_READ(mtval),
      .pc = PQVP_CSR_READ(mepc),
  };
  installed_handler(&trap);
  PQVP_CSR_WRITE(mepc, trap.pc);
  PQVP_CSR_WRITE(mstatus, status);
}

void pqvp_set_trap_handler(pqvp_trap_handler handler) {
  installed_handler = handler;
  PQVP_CSR_WRITE(
      mtvec, (uintptr_t)(handler == NULL ? pqvp_unhandled_trap_entry : pqvp_handled_trap_entry));
}

void pqvp_enable_interrupt(enum pqvp_interrupt interrupt) {
  PQVP_CSR_SET(mie, 1U << interrupt);
  PQVP_CSR_SET(mstatus, PQVP_MSTATUS_MIE);
}

void pqvp_disable_interrupt(enum pqvp_interrupt interrupt) { PQVP_CSR_CLEAR(mie, 1U << interrupt); }

void pqvp_sleep_until(const volatile bool* flag) {
  // Interrupts are off from the test to wfi, or one that came in between would be slept through.
  // wfi wakes for it regardless.
  while (!*flag) {
    PQVP_CSR_CLEAR(mstatus, PQVP_MSTATUS_MIE);
    if (!*flag) __asm__ volatile("wfi");
    PQVP_CSR_SET(mstatus, PQVP_MSTATUS_MIE);
  }
}

#endif

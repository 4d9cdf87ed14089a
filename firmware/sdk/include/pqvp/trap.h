#pragma once

#include <stdbool.h>
#include <stdint.h>

enum pqvp_interrupt {
  PQVP_SOFTWARE_INTERRUPT = 3,
  PQVP_TIMER_INTERRUPT = 7,
  PQVP_EXTERNAL_INTERRUPT = 11,
};

struct pqvp_trap {
  bool is_interrupt;
  uint32_t code;   // An enum pqvp_interrupt, or the exception code from mcause.
  uint32_t value;  // mtval.
  uint32_t pc;     // Where the program resumes. The handler may change it.
};

// An ordinary function. It runs on the program's stack with interrupts off.
typedef void (*pqvp_trap_handler)(struct pqvp_trap* trap);

// With no handler, which is how a program starts and what NULL restores, a trap ends the run and
// pqvp reports it.
void pqvp_set_trap_handler(pqvp_trap_handler handler);

// Enabling one also sets the global enable, mstatus.MIE.
void pqvp_enable_interrupt(enum pqvp_interrupt interrupt);
void pqvp_disable_interrupt(enum pqvp_interrupt interrupt);

// Sleeps until a handler has set `flag`.
void pqvp_sleep_until(const volatile bool* flag);

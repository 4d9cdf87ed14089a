// Counts timer interrupts beside work whose result shows any register that one has spoilt.

#include <pqvp/clint.h>
#include <pqvp/csr.h>
#include <pqvp/trap.h>
#include <stdio.h>

static volatile uint32_t ticks;
static volatile bool has_ticked;

static void on_trap(struct pqvp_trap* trap) {
  if (!trap->is_interrupt) {
    trap->pc += 4;
    return;
  }
  has_ticked = true;
  pqvp_clint_set_alarm(pqvp_clint_time() + 30 + ++ticks % 17);
}

int main(int argc, char** argv) {
  (void)argv;
  if (argc > 1) return (int)*(volatile uint32_t*)0x70000000;  // NOLINT(performance-no-int-to-ptr)
  (void)PQVP_CSR_READ(marchid);
  pqvp_set_trap_handler(on_trap);
  pqvp_clint_set_alarm(0);
  pqvp_enable_interrupt(PQVP_TIMER_INTERRUPT);
  uint32_t hash = 1;
  for (uint32_t i = 1; i < 5000; ++i) {
    hash = hash * 31 + hash / i;
    if (i % 100 == 0) __asm__ volatile("ecall");
    has_ticked = i % 500 != 0;
    pqvp_sleep_until(&has_ticked);
  }
  printf("%08x %s\n", (unsigned)hash, ticks > 200 ? "many" : "few");
  return 0;
}

// Prints when the timer's interrupts arrive, asleep and at work, and how far its count has come.

#include <pqvp/board.h>
#include <pqvp/csr.h>
#include <pqvp/plic.h>
#include <pqvp/trap.h>
#include <stdio.h>

static volatile uint32_t arrival;
static volatile bool has_arrived;

static void on_trap(struct pqvp_trap* trap) {
  (void)trap;
  arrival = PQVP_CSR_READ(mcycle);
  const uint32_t source = pqvp_plic_claim();
  *pqvp_register32(PQVP_TIMER_BASE + 4) = 0;
  pqvp_plic_complete(source);
  has_arrived = true;
}

int main(int argc, char** argv) {
  (void)argv;
  if (argc > 1) *pqvp_register32(PQVP_TIMER_BASE) = 0;
  pqvp_set_trap_handler(on_trap);
  pqvp_plic_enable(PQVP_TIMER_SOURCE, 1);
  pqvp_enable_interrupt(PQVP_EXTERNAL_INTERRUPT);
  // The last is longer than the watchdog's default.
  for (uint32_t delay = 50; delay < 500000; delay = 5 * delay + 1) {
    has_arrived = false;
    const uint32_t start = PQVP_CSR_READ(mcycle);
    *pqvp_register32(PQVP_TIMER_BASE + 4) = delay;
    if (delay % 2 == 0) pqvp_sleep_until(&has_arrived);
    for (volatile uint32_t work = 1000; !has_arrived;) work = work * 3 / (work % 7 + 1);
    printf("%d ", (int)(arrival - start - delay));
  }
  const uint32_t cycle = PQVP_CSR_READ(mcycle);
  printf("\n%d\n", (int)(*pqvp_register32(PQVP_TIMER_BASE) - cycle));
  return 0;
}

// A main() for the kernels of scripts/bench. A timer begins the region "window" once they are past
// making their data.
#include <pqvp/board.h>
#include <pqvp/clint.h>
#include <pqvp/hints.h>
#include <pqvp/trap.h>
#include <stdlib.h>

uint32_t run(void);

static void on_timer(struct pqvp_trap* trap) {
  static bool has_begun;
  (void)trap;
  if (has_begun) exit(0);
  has_begun = true;
  pqvp_clint_set_alarm(pqvp_clint_time() + PQVP_CLINT_TICKS_PER_SECOND / 100);
  PQVP_REGION_BEGIN("window");
}

int main(void) {
  pqvp_set_trap_handler(on_timer);
  pqvp_clint_set_alarm(PQVP_CLINT_TICKS_PER_SECOND / 5);
  pqvp_enable_interrupt(PQVP_TIMER_INTERRUPT);
  (void)run();
  return 1;
}

// Uses each device of the platform soc, and prints the same on the models as on the SoC's RTL.

#include <pqvp/board.h>
#include <pqvp/clint.h>
#include <pqvp/csr.h>
#include <pqvp/finisher.h>
#include <pqvp/memory.h>
#include <pqvp/trap.h>
#include <pqvp/uart.h>
#include <stdio.h>

// NOLINTBEGIN(performance-no-int-to-ptr)
#define BYTE_AT(address) (*(volatile uint8_t*)(address))
#define WORD_AT(address) (*(volatile uint32_t*)(address))

enum { RESTARTED = 0x600df00d, LCR = 3, SCRATCH = 7, DIVISOR_LATCH = 0x80 };

static volatile bool was_interrupted;
static uint32_t mark PQVP_UNINITIALIZED;
static int ending PQVP_UNINITIALIZED;
static int initialised = 6;

static void on_trap(struct pqvp_trap* trap) {
  printf("%s %u\n", trap->is_interrupt ? "interrupt" : "exception", (unsigned)trap->code);
  if (trap->is_interrupt) {
    pqvp_clint_set_alarm(UINT64_MAX);
    pqvp_clint_set_software_interrupt(false);
    was_interrupted = true;
  } else {
    trap->pc += (BYTE_AT(trap->pc) & 3) == 3 ? 4 : 2;
  }
}

__attribute__((noipa)) PQVP_CODE_IN(ram) static int from_ram(int value) { return 7 * value; }

static void use_uart(void) {
  for (int letter = getchar(); letter != '\n'; letter = getchar()) putchar(letter ^ 1);
  BYTE_AT(PQVP_UART_BASE + SCRATCH) = 0x5a;
  BYTE_AT(PQVP_UART_BASE + LCR) = DIVISOR_LATCH;
  const unsigned divisor = BYTE_AT(PQVP_UART_BASE);
  BYTE_AT(PQVP_UART_BASE) = 'X';  // This is not sent.
  BYTE_AT(PQVP_UART_BASE + LCR) = 3;
  printf("\ndivisor %u, registers", divisor);
  for (unsigned offset = 1; offset <= 8; ++offset) {
    if (offset != 5) printf(" %02x", BYTE_AT(PQVP_UART_BASE + offset));
  }
  putchar('\n');
}

static void use_timer(void) {
  pqvp_clint_set_software_interrupt(true);
  pqvp_enable_interrupt(PQVP_SOFTWARE_INTERRUPT);
  pqvp_sleep_until(&was_interrupted);
  was_interrupted = false;

  const uint64_t alarm = pqvp_clint_time() + 2000;
  pqvp_clint_set_alarm(alarm);
  pqvp_enable_interrupt(PQVP_TIMER_INTERRUPT);
  pqvp_sleep_until(&was_interrupted);
  printf("%s\n", pqvp_clint_time() >= alarm ? "on time" : "early");

  const uint32_t cycles = PQVP_CSR_READ(mcycle);
  const uint32_t ticks = PQVP_CSR_READ(time);
  while (PQVP_CSR_READ(mcycle) - cycles < 10000) continue;
  printf("%u hundred ticks\n", (unsigned)(PQVP_CSR_READ(time) - ticks + 50) / 100);
}

static void provoke_faults(void) {
  WORD_AT(PQVP_FLASH_BASE) = 0;
  (void)WORD_AT(PQVP_RAM_BASE + PQVP_RAM_SIZE);
  (void)WORD_AT(PQVP_FLASH_BASE + PQVP_FLASH_SIZE);
  (void)BYTE_AT(PQVP_CLINT_BASE);
  BYTE_AT(PQVP_FINISHER_BASE) = 0;
}
// NOLINTEND(performance-no-int-to-ptr)

int main(int argc, char** argv) {
  (void)argv;
  printf("%d arguments, %d\n", argc - 1, from_ram(initialised++));
  if (mark == RESTARTED) {
    if (ending == 'f') pqvp_finish(42);
    return ending == 'e';
  }
  pqvp_set_trap_handler(on_trap);
  ending = getchar();
  use_uart();
  use_timer();
  provoke_faults();
  mark = RESTARTED;
  pqvp_reset();
}

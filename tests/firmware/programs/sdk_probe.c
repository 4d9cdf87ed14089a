// Uses each part of the SDK and prints what it saw. The first argument picks the part.

#include <errno.h>
#include <inttypes.h>
#include <pqvp/board.h>
#include <pqvp/clint.h>
#include <pqvp/finisher.h>
#include <pqvp/plic.h>
#include <pqvp/trap.h>
#include <pqvp/uart.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static volatile bool trapped;
static volatile uint32_t trap_code;
static volatile uint32_t claimed_source;

static void handle_trap(struct pqvp_trap* trap) {
  trapped = true;
  trap_code = trap->code;
  if (!trap->is_interrupt) {
    trap->pc += 4;
  } else if (trap->code == PQVP_SOFTWARE_INTERRUPT) {
    pqvp_clint_set_software_interrupt(false);
  } else if (trap->code == PQVP_TIMER_INTERRUPT) {
    pqvp_clint_set_alarm(UINT64_MAX);
  } else {
    claimed_source = pqvp_plic_claim();
    pqvp_uart_set_interrupts(false, false);
    pqvp_plic_complete(claimed_source);
  }
}

static void await_interrupt(enum pqvp_interrupt interrupt) {
  trapped = false;
  pqvp_enable_interrupt(interrupt);
  pqvp_sleep_until(&trapped);
  pqvp_disable_interrupt(interrupt);
  printf("interrupt %" PRIu32 "\n", trap_code);
}

static void probe_traps(void) {
  pqvp_set_trap_handler(handle_trap);
  __asm__ volatile("ecall" : : : "memory");
  printf("exception %" PRIu32 "\n", trap_code);

  pqvp_clint_set_software_interrupt(true);
  await_interrupt(PQVP_SOFTWARE_INTERRUPT);

  const uint64_t alarm = pqvp_clint_time() + PQVP_CLINT_TICKS_PER_SECOND / 100;
  pqvp_clint_set_alarm(alarm);
  await_interrupt(PQVP_TIMER_INTERRUPT);
  puts(pqvp_clint_time() >= alarm ? "on time" : "early");

  pqvp_plic_set_threshold(0);
  pqvp_plic_enable(PQVP_UART_SOURCE, 1);
  pqvp_uart_set_interrupts(false, true);
  await_interrupt(PQVP_EXTERNAL_INTERRUPT);
  pqvp_plic_disable(PQVP_UART_SOURCE);
  printf("source %" PRIu32 "\n", claimed_source);
}

// Takes a pending interrupt at a known place, and returns the bits of t0 that have changed.
static uint32_t interrupt_with_t0(enum pqvp_interrupt interrupt) {
  uint32_t changed = 0;
  __asm__ volatile(
      "li t0, 0x1234\n csrs mie, %1\n csrsi mstatus, 8\n nop\n nop\n nop\n nop\n csrci mstatus, 8\n"
      "csrc mie, %1\n li %0, 0x1234\n xor %0, %0, t0"
      : "=&r"(changed)
      : "r"(1U << interrupt)
      : "t0", "memory");
  return changed;
}

static void probe_registers(void) {
  static const enum pqvp_interrupt interrupts[] = {PQVP_SOFTWARE_INTERRUPT, PQVP_TIMER_INTERRUPT,
                                                   PQVP_EXTERNAL_INTERRUPT};
  pqvp_set_trap_handler(handle_trap);
  pqvp_clint_set_software_interrupt(true);
  pqvp_clint_set_alarm(0);
  pqvp_plic_enable(PQVP_UART_SOURCE, 1);
  pqvp_uart_set_interrupts(false, true);
  for (size_t i = 0; i < sizeof interrupts / sizeof *interrupts; ++i) {
    const uint32_t changed = interrupt_with_t0(interrupts[i]);
    printf("%" PRIu32 " %" PRIu32 "\n", trap_code, changed);
  }
}

static void probe_input(void) {
  for (int letter = 0; (letter = getchar()) != EOF;) printf("%02x", letter);
  printf(" %d", feof(stdin) != 0);
}

static volatile int constructed;
static _Thread_local volatile int thread_local_number = 42;

__attribute__((constructor)) static void construct(void) { constructed = 1; }

static void say_goodbye(void) { puts("atexit"); }

static void probe_library(void) {
  printf("constructed %d, thread-local %d\n", constructed, thread_local_number);

  void* volatile fits = malloc(1 << 20);
  void* volatile too_large = malloc(1 << 28);
  printf("heap %d %d\n", fits != NULL, too_large != NULL);
  free(fits);
  free(too_large);

  FILE* file = fopen("probe.txt", "w");
  if (file != NULL) {
    fputs("written", file);
    fclose(file);
  }
  const bool missing = fopen("missing.txt", "r") == NULL;
  printf("missing %d\n", missing && errno == ENOENT);
  fputs("diagnostic\n", stderr);
  atexit(say_goodbye);
}

static uint32_t recurse(uint32_t depth) {
  volatile uint32_t frame[64];
  frame[0] = depth;
  return depth == 0 ? 0 : recurse(depth - 1) + frame[0];
}

int main(int argc, char** argv) {
  const char* part = argc > 1 ? argv[1] : "";
  if (strcmp(part, "traps") == 0) {
    probe_traps();
  } else if (strcmp(part, "registers") == 0) {
    probe_registers();
  } else if (strcmp(part, "unhandled") == 0) {
    pqvp_clint_set_alarm(0);
    interrupt_with_t0(PQVP_TIMER_INTERRUPT);
  } else if (strcmp(part, "input") == 0) {
    probe_input();
  } else if (strcmp(part, "byte") == 0) {
    return pqvp_uart_read();
  } else if (strcmp(part, "library") == 0) {
    probe_library();
  } else if (strcmp(part, "finish") == 0) {
    pqvp_finish((uint8_t)(argc - 2));
  } else if (strcmp(part, "overflow") == 0) {
    printf("%" PRIu32 "\n", recurse(1000));
  } else {
    for (int i = 1; i < argc; ++i) printf("[%s]", argv[i]);
    return argc - 1;
  }
  return 0;
}

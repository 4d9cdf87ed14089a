// Firmware for the tests of the Python package. `guest MODE [NUMBER]`.
#include <ctype.h>
#include <pqvp/board.h>
#include <pqvp/clint.h>
#include <pqvp/hints.h>
#include <pqvp/plic.h>
#include <pqvp/trap.h>
#include <pqvp/uart.h>
#include <semihost.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { BUTTON = 20, PRESSES = 3, TICKS_APART = 100 };

uint8_t key[16] = {1, 2, 3};
volatile uint32_t rounds;
volatile uint32_t presses;
volatile uint32_t tick_places;  // A digest of where the timer has interrupted.
static volatile bool is_done;

// These two are in assembly, so that the tests know each instruction.
uint32_t add_seven(uint32_t value);
uint32_t load_from(uintptr_t address);
__asm__(
    ".pushsection .text.known, \"ax\"\n"
    ".option push\n"
    ".option norvc\n"
    "add_seven: addi a0, a0, 1\n"
    ".option pop\n"
    "  c.addi a0, 2\n"
    "  c.addi a0, 4\n"
    "  ret\n"
    "load_from: lw a0, 0(a0)\n"
    "  ret\n"
    ".popsection");

__attribute__((noinline)) uint32_t decapsulate(void) {
  uint32_t sum = 0;
  PQVP_REGION_BEGIN("outer");
  for (size_t i = 0; i < sizeof key; i++) sum += key[i];
  PQVP_REGION_BEGIN("inner");
  for (int i = 0; i < 2000; i++) rounds++;
  PQVP_REGION_END();
  PQVP_REGION_END();
  return sum;
}

__attribute__((noinline)) static void nest(uint32_t depth) {  // NOLINT(misc-no-recursion)
  PQVP_REGION_BEGIN("nest");
  if (depth != 0) nest(depth - 1);
  rounds++;
  PQVP_REGION_END();
}

static void handle(struct pqvp_trap* trap) {
  if (trap->code == PQVP_TIMER_INTERRUPT) {
    tick_places = tick_places * 31 + trap->pc;
    pqvp_clint_set_alarm(pqvp_clint_time() + TICKS_APART);
    return;
  }
  const uint32_t source = pqvp_plic_claim();
  if (source == BUTTON) is_done = ++presses >= PRESSES;
  pqvp_plic_complete(source);
}

static void work(void) {
  pqvp_set_trap_handler(handle);
  pqvp_clint_set_alarm(TICKS_APART);
  pqvp_enable_interrupt(PQVP_TIMER_INTERRUPT);
  for (int i = 0; i < 3; i++) printf("sum %u\n", (unsigned)decapsulate());
}

static void await_presses(void) {
  pqvp_set_trap_handler(handle);
  pqvp_plic_enable(BUTTON, 1);
  pqvp_enable_interrupt(PQVP_EXTERNAL_INTERRUPT);
  pqvp_sleep_until(&is_done);
}

// Answers in capitals, and copies its input to the second UART.
static void shout(void) {
  printf("> ");
  for (int letter = getchar(); letter != EOF && letter != '.'; letter = getchar()) {
    pqvp_uart_write_at(PQVP_LINK_BASE, (uint8_t)letter);
    putchar(toupper(letter));
  }
}

static void flood(void) {
  for (;;) *(volatile uint8_t*)PQVP_UART_BASE = 0;
}

static void leak(void) {
  PQVP_SECRET(key, sizeof key);
  for (int i = 0; i < key[0]; i++) rounds++;
  puts("leaked");
}

static void count_to_unwritten(void) {
  static volatile uint8_t unwritten __attribute__((section(".noinit")));
  for (int i = 0; i < unwritten; i++) rounds++;
}

static void call_host(void) {
  sys_semihost_write0("to the host\n");
  (void)fputs("a complaint\n", stderr);
  sys_semihost_system("true");  // pqvp refuses this with a warning.
}

int main(int argc, char** argv) {
  const char* const mode = argc > 1 ? argv[1] : "";
  const uint32_t number = argc > 2 ? strtoul(argv[2], NULL, 0) : 0;
  if (strcmp(mode, "work") == 0) work();
  if (strcmp(mode, "presses") == 0) await_presses();
  if (strcmp(mode, "shout") == 0) shout();
  if (strcmp(mode, "leak") == 0) leak();
  if (strcmp(mode, "unwritten") == 0) count_to_unwritten();
  if (strcmp(mode, "host") == 0) call_host();
  if (strcmp(mode, "nest") == 0) nest(number);
  if (strcmp(mode, "add") == 0) return (int)add_seven(number);
  if (strcmp(mode, "load") == 0) return (int)load_from(number);
  if (strcmp(mode, "say") == 0) puts(argv[argc - 1]);
  if (strcmp(mode, "flood") == 0) flood();
  while (strcmp(mode, "spin") == 0) rounds++;
  return 0;
}

// Checks my_block against the core's own arithmetic, with its interrupt and by polling.

#include <pqvp/hints.h>
#include <pqvp/plic.h>
#include <pqvp/trap.h>
#include <stdio.h>
#include <stdlib.h>

#include "my_block.h"

enum { MODULUS = 3329, ROUNDS = 1000 };

static volatile uint32_t product;
static volatile bool has_product;

static void on_trap(struct pqvp_trap* trap) {
  if (!trap->is_interrupt) {
    printf("my_block: exception %d\n", (int)trap->code);
    exit(1);
  }
  const uint32_t source = pqvp_plic_claim();
  product = my_block_finish();
  has_product = true;
  pqvp_plic_complete(source);
}

static uint32_t multiply(uint32_t a, uint32_t b, bool sleeps) {
  has_product = false;
  my_block_start(a, b);
  if (!sleeps) return my_block_finish();
  pqvp_sleep_until(&has_product);
  return product;
}

int main(void) {
  int failures = 0;
  pqvp_set_trap_handler(on_trap);
  pqvp_plic_enable(PQVP_MY_BLOCK_INTERRUPT, 1);
  pqvp_enable_interrupt(PQVP_EXTERNAL_INTERRUPT);
  PQVP_REGION_BEGIN("products");
  for (uint32_t i = 0; i < ROUNDS; ++i) {
    const uint32_t a = i * 40503 % 65536;
    const uint32_t b = 65535 - i * 61;
    if (i == ROUNDS / 2) pqvp_plic_disable(PQVP_MY_BLOCK_INTERRUPT);
    failures += multiply(a, b, i < ROUNDS / 2) != a * b % MODULUS;
  }
  PQVP_REGION_END();
  printf("my_block: %d of %d products are wrong\n", failures, ROUNDS);
  return failures != 0;
}

// Calibrates the C-SRAM: loads, stores and instructions on random lines.
#include <pqvp/csram.h>

#include "calibration.h"

enum { LINES = 32, WORDS = LINES * CSRAM_LINE_BYTES / 4, A = 0, B = LINES, D = 2 * LINES };

static void stores(void) {
  volatile uint32_t* words = csram_address_of(A);
  for (int i = 0; i < 2 * WORDS; ++i) words[i] = random_word();
}

static void loads(void) {
  volatile uint32_t* words = csram_address_of(A);
  for (int i = 0; i < 2 * WORDS; ++i) (void)words[i];
}

static void logic(void) {
  for (uint32_t i = 0; i < LINES; ++i) {
    csram_xor(D + i, A + i, B + i);
    csram_and(D + LINES + i, A + i, D + i);
  }
}

static void shifts(void) {
  for (uint32_t i = 0; i < LINES; ++i) {
    csram_shift_left32(D + i, A + i, 5);
    csram_shift_right32(D + LINES + i, B + i, 7);
  }
}

static void sums(void) {
  for (uint32_t i = 0; i < LINES; ++i) {
    csram_broadcast16(D + i, random_word());
    csram_add16(A + i, A + i, B + i);
  }
}

static void products(void) {
  for (uint32_t i = 0; i < 2 * LINES; ++i) csram_multiply_add16(D, A + i % LINES, B + i / 2);
}

int main(int argc, char** argv) {
  static const struct kernel kernels[] = {KERNEL(stores), KERNEL(loads), KERNEL(logic),
                                          KERNEL(shifts), KERNEL(sums),  KERNEL(products)};
  stores();
  return run_kernel(argc, argv, kernels, COUNT(kernels), 8);
}

// Runs the two McEliece kernels that vector-paper replaces, and prints their results for the host
// to judge. It is linked once with the portable kernels and once with the vector ones.
//
//   product FILE      Multiplies each pair of elements in FILE, and prints a line for each.
//   elimination SEED  Eliminates one column of a random matrix, and prints a hash of the matrix.

#include <pqvp/hints.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "firmware/crypto/mceliece/extension.h"
#include "firmware/crypto/mceliece/hooks.h"

static int multiply_pairs(const char* path) {
  FILE* file = fopen(path, "rb");
  if (file == NULL) return 1;
  gf pair[2][MCELIECE_T];
  while (fread(pair, sizeof pair, 1, file) == 1) {
    gf product[MCELIECE_T];
    PQVP_REGION_BEGIN("product");
    mceliece_extension_multiply(product, pair[0], pair[1]);
    PQVP_REGION_END();
    for (size_t i = 0; i < MCELIECE_T; ++i) printf("%04x", product[i]);
    putchar('\n');
  }
  return fclose(file);
}

static uint32_t scramble(uint32_t value) { return (value ^ value >> 15) * 0x9e3779b1U + 1; }

static int eliminate_column(uint32_t state) {
  for (size_t row = 0; row < MCELIECE_ROWS; ++row) {
    uint32_t* words = mceliece_matrix_row(row);
    for (size_t i = 0; i < MCELIECE_ROW_WORDS; ++i) words[i] = state = scramble(state);
  }
  PQVP_REGION_BEGIN("elimination");
  const bool has_pivot = mceliece_eliminate(0, 1);
  PQVP_REGION_END();
  for (size_t row = 0; row < MCELIECE_ROWS; ++row) {
    const uint32_t* words = mceliece_matrix_row(row);
    for (size_t i = 0; i < MCELIECE_ROW_WORDS; ++i) state = scramble(state ^ words[i]);
  }
  printf("%08lx\n", (unsigned long)state);
  return has_pivot ? 0 : 1;
}

int main(int argc, char** argv) {
  if (argc != 3) return 2;
  if (strcmp(argv[1], "product") == 0) return multiply_pairs(argv[2]);
  return eliminate_column(strtoul(argv[2], NULL, 10));
}

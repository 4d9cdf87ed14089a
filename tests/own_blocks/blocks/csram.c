// Has the loader write the C-SRAM, computes there, and has the host read a region's name from it.

#include <pqvp/csram.h>
#include <pqvp/hints.h>
#include <stdio.h>

static char name[16] PQVP_CSRAM_DATA = "squares";
static uint16_t numbers[8] PQVP_CSRAM_DATA = {1, 2, 3, 4, 5, 6, 7, 8};
static uint16_t squares[8] PQVP_CSRAM_UNINITIALIZED;

int main(void) {
  PQVP_REGION_BEGIN(name);
  csram_multiply16(csram_line_of(squares), csram_line_of(numbers), csram_line_of(numbers));
  PQVP_REGION_END();
  printf("%d\n", squares[7]);
  return 0;
}

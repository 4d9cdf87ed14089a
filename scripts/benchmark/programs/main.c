#include <inttypes.h>
#include <stdio.h>

#include "program.h"

int main(void) {
  printf("%08" PRIx32 "\n", run());
  return 0;
}

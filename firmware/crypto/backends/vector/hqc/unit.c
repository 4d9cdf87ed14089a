#include "firmware/crypto/backends/vector/hqc/unit.h"

#include <stdio.h>
#include <stdlib.h>

enum { LEAST_VLEN = 128 };

void hqc_vector_start(void) {
  uint32_t register_bytes;
  pqvp_vector_enable();
  HQC_VECTOR_READ(register_bytes, "csrr %0, vlenb", "i"(0));
  if (8 * register_bytes >= LEAST_VLEN) return;
  fputs("This image needs a vector.vlen of at least 128.\n", stderr);
  exit(EXIT_FAILURE);
}

#include <pqvp/encodings/trng.h>
#include <pqvp/trng.h>
#include <stdbool.h>

#include "devices.h"

static bool await_word(uintptr_t base) {
  for (;;) {
    const uint32_t status = *pqvp_register32(base + TRNG_REG_STATUS);
    if ((status & TRNG_STATUS_FAILED) != 0) return false;
    if ((status & TRNG_STATUS_READY) != 0) return true;
  }
}

int pqvp_trng_read_at(uintptr_t base, uint8_t* out, size_t bytes) {
  uint32_t word = 0;
  for (size_t i = 0; i < bytes; ++i, word >>= 8) {
    if (i % sizeof word == 0) {
      if (!await_word(base)) {
        // A caller that ignores the result must not get a key that only looks random.
        for (size_t j = 0; j < bytes; ++j) out[j] = 0;
        return -1;
      }
      word = *pqvp_register32(base + TRNG_REG_DATA);
    }
    out[i] = (uint8_t)word;
  }
  return 0;
}

int pqvp_trng_read(uint8_t* out, size_t bytes) {
  return pqvp_trng_read_at(PQVP_TRNG_BASE, out, bytes);
}

#include "firmware/crypto/backends/software/mceliece/bitsliced.h"

void sliced_multiply(uint32_t product[MCELIECE_M], const uint32_t a[MCELIECE_M],
                     const uint32_t b[MCELIECE_M]) {
  uint32_t wide[2 * MCELIECE_M - 1] = {0};
#pragma GCC unroll 13
  for (int i = 0; i < MCELIECE_M; ++i) {
#pragma GCC unroll 13
    for (int j = 0; j < MCELIECE_M; ++j) wide[i + j] ^= a[i] & b[j];
  }
#pragma GCC unroll 13
  for (int i = MCELIECE_M - 2; i >= 0; --i) {
    const uint32_t high = wide[MCELIECE_M + i];
    wide[i] ^= high;
    wide[i + 3] ^= high;
    if (MCELIECE_M == 13) {
      wide[i + 1] ^= high;
      wide[i + 4] ^= high;
    }
  }
#pragma GCC unroll 13
  for (int i = 0; i < MCELIECE_M; ++i) product[i] = wide[i];
}

// The Keccak permutation, on the Keccak unit. As in the paper, the whole state goes in and comes
// back each time.

#include <pqvp/tyrca.h>

#include "firmware/crypto/symmetric/hooks.h"

void keccak_permute(uint64_t lanes[KECCAK_LANES]) {
  for (uint32_t i = 0; i < KECCAK_LANES; ++i) {
    tyrca_keccak_write(2 * i, (uint32_t)lanes[i]);
    tyrca_keccak_write(2 * i + 1, (uint32_t)(lanes[i] >> 32));
  }
  tyrca_keccak_permute();
  for (uint32_t i = 0; i < KECCAK_LANES; ++i) {
    const uint32_t low = tyrca_keccak_read(2 * i);
    lanes[i] = (uint64_t)tyrca_keccak_read(2 * i + 1) << 32 | low;
  }
}

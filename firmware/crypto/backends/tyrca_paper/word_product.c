// The leaf of HQC's Karatsuba, on the R-Unit.

#include <pqvp/tyrca.h>

#include "firmware/crypto/hqc/hooks.h"

void hqc_word_product(uint64_t product[2], uint64_t a, uint64_t b) {
  const uint32_t word0 = tyrca_ring_low((uint32_t)a, (uint32_t)b);
  const uint32_t word3 = tyrca_ring_high((uint32_t)(a >> 32), (uint32_t)(b >> 32));
  const uint32_t word1 = tyrca_ring_middle((uint32_t)a, (uint32_t)b);
  const uint32_t word2 = tyrca_ring_finish();
  product[0] = (uint64_t)word1 << 32 | word0;
  product[1] = (uint64_t)word3 << 32 | word2;
}

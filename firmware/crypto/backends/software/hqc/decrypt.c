#include "firmware/crypto/backends/software/common/byte_strings.h"
#include "firmware/crypto/backends/software/hqc/element.h"

void hqc_pke_decrypt(uint8_t message[HQC_MESSAGE_BYTES], const struct hqc_ciphertext* ciphertext,
                     const struct hqc_sparse* y) {
  struct hqc_dense noisy;
  hqc_ring_load(&noisy, ciphertext->u);
  hqc_multiply_by_sparse(&noisy, 1, y);
  xor_string((uint8_t*)noisy.words, ciphertext->v, sizeof ciphertext->v);

  uint8_t outer[HQC_RS_BYTES];
  PQVP_REGION_BEGIN("decode");
  PQVP_REGION_BEGIN("reed_muller");
  hqc_decode_inner(outer, &noisy);
  PQVP_REGION_END();
  PQVP_REGION_BEGIN("reed_solomon");
  hqc_reed_solomon_decode(message, outer);
  PQVP_REGION_END();
  PQVP_REGION_END();
}

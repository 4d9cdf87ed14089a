// The encryption scheme on whole words, with the secret vectors left as positions.

#include "firmware/crypto/backends/software/common/byte_strings.h"
#include "firmware/crypto/backends/software/hqc/element.h"
#include "firmware/crypto/hqc/hooks.h"

static void add_secret(struct hqc_dense* sum, const struct hqc_sparse* secret) {
  PQVP_REGION_BEGIN("make_dense");
  hqc_add_sparse(sum, secret);
  PQVP_REGION_END();
}

void hqc_pke_public_key(uint8_t s[HQC_RING_BYTES], const struct hqc_dense* h,
                        const struct hqc_sparse* x, const struct hqc_sparse* y) {
  struct hqc_dense sum = *h;
  hqc_multiply_by_sparse(&sum, 1, y);
  add_secret(&sum, x);
  memcpy(s, sum.words, HQC_RING_BYTES);
}

void hqc_pke_encrypt(struct hqc_ciphertext* ciphertext, const uint8_t message[HQC_MESSAGE_BYTES],
                     const struct hqc_dense* h, const uint8_t s[HQC_RING_BYTES],
                     const struct hqc_noise* noise) {
  enum { U, V, HALVES };
  struct hqc_dense halves[HALVES];
  halves[U] = *h;
  hqc_ring_load(&halves[V], s);
  hqc_multiply_by_sparse(halves, HALVES, &noise->r2);
  add_secret(&halves[U], &noise->r1);
  add_secret(&halves[V], &noise->e);

  PQVP_REGION_BEGIN("encode");
  uint8_t outer[HQC_RS_BYTES];
  hqc_reed_solomon_encode(outer, message);
  hqc_add_inner_codewords(&halves[V], outer);
  PQVP_REGION_END();

  memcpy(ciphertext->u, halves[U].words, sizeof ciphertext->u);
  memcpy(ciphertext->v, halves[V].words, sizeof ciphertext->v);
}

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

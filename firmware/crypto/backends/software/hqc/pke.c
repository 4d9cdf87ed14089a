// The encryption scheme on whole words, with the secret vectors left as positions.

#include "firmware/crypto/backends/software/hqc/terms.h"

void hqc_pke_public_key(uint8_t s[HQC_RING_BYTES], hqc_uniform* h, const struct hqc_sparse* x,
                        const struct hqc_sparse* y) {
  struct hqc_dense sum = *h;
  hqc_multiply_by_sparse(&sum, 1, y);
  add_secret(&sum, x);
  memcpy(s, sum.words, HQC_RING_BYTES);
}

void hqc_pke_encrypt(struct hqc_ciphertext* ciphertext, const uint8_t message[HQC_MESSAGE_BYTES],
                     hqc_uniform* h, const uint8_t s[HQC_RING_BYTES],
                     const struct hqc_noise* noise) {
  enum { U, V, HALVES };
  struct hqc_dense halves[HALVES];
  halves[U] = *h;
  hqc_ring_load(&halves[V], s);
  hqc_multiply_by_sparse(halves, HALVES, &noise->r2);
  add_secret(&halves[U], &noise->r1);
  add_secret(&halves[V], &noise->e);
  add_codeword(&halves[V], message);

  memcpy(ciphertext->u, halves[U].words, sizeof ciphertext->u);
  memcpy(ciphertext->v, halves[V].words, sizeof ciphertext->v);
}

// The encryption scheme in the room of one ring element, which is that of h.

#include "firmware/crypto/backends/software/hqc/terms.h"
#include "firmware/crypto/backends/software_small/common/sink.h"

void hqc_pke_public_key(uint8_t s[HQC_RING_BYTES], hqc_uniform* h, const struct hqc_sparse* x,
                        const struct hqc_sparse* y) {
  hqc_multiply_by_sparse(h, 1, y);
  add_secret(h, x);
  memcpy(s, h->words, HQC_RING_BYTES);
}

// `half` starts as h, and becomes u and then v.
static void encrypt(struct sink* sink, const uint8_t* message, struct hqc_dense* half,
                    const uint8_t* s, const struct hqc_noise* noise) {
  hqc_multiply_by_sparse(half, 1, &noise->r2);
  add_secret(half, &noise->r1);
  sink_put(sink, offsetof(struct hqc_ciphertext, u), half->words, HQC_RING_BYTES);

  hqc_ring_load(half, s);
  hqc_multiply_by_sparse(half, 1, &noise->r2);
  add_secret(half, &noise->e);
  add_codeword(half, message);
  sink_put(sink, offsetof(struct hqc_ciphertext, v), half->words, HQC_CODEWORD_BYTES);
}

void hqc_pke_encrypt(struct hqc_ciphertext* ciphertext, const uint8_t message[HQC_MESSAGE_BYTES],
                     hqc_uniform* h, const uint8_t s[HQC_RING_BYTES],
                     const struct hqc_noise* noise) {
  encrypt(&(struct sink){.stored = (uint8_t*)ciphertext}, message, h, s, noise);
}

uint32_t hqc_pke_encrypts_to(const struct hqc_ciphertext* ciphertext,
                             const uint8_t message[HQC_MESSAGE_BYTES], hqc_uniform* h,
                             const uint8_t s[HQC_RING_BYTES], const struct hqc_noise* noise) {
  struct sink sink = {.received = (const uint8_t*)ciphertext};
  encrypt(&sink, message, h, s, noise);
  return mask_if_zero(sink.difference);
}

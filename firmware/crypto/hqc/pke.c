#include <pqvp/hints.h>
#include <string.h>

#include "firmware/crypto/hqc/hooks.h"
#include "firmware/crypto/hqc/reed_muller.h"

static void make_dense(struct hqc_dense* out, const struct hqc_sparse* sparse) {
  PQVP_REGION_BEGIN("make_dense");
  hqc_ring_from_sparse(out, sparse);
  PQVP_REGION_END();
}

static void multiply(struct hqc_dense* out, const struct hqc_dense* a, const struct hqc_dense* b) {
  PQVP_REGION_BEGIN("ring_product");
  hqc_ring_multiply(out, a, b);
  PQVP_REGION_END();
}

static void add_sparse(struct hqc_dense* sum, const struct hqc_sparse* term) {
  struct hqc_dense dense;
  make_dense(&dense, term);
  hqc_ring_add(sum, &dense);
}

static void add_truncated(uint8_t word[HQC_CODEWORD_BYTES], const struct hqc_dense* term) {
  const uint8_t* bytes = hqc_ring_bytes(term);
  for (size_t i = 0; i < HQC_CODEWORD_BYTES; ++i) word[i] ^= bytes[i];
}

static void encode(uint8_t codeword[HQC_CODEWORD_BYTES], const uint8_t message[HQC_MESSAGE_BYTES]) {
  PQVP_REGION_BEGIN("encode");
  uint8_t outer[HQC_RS_BYTES];
  hqc_reed_solomon_encode(outer, message);
  for (size_t i = 0; i < HQC_RS_BYTES; ++i) {
    hqc_reed_muller_encode(codeword + i * HQC_RM_BLOCK_BYTES, outer[i]);
  }
  PQVP_REGION_END();
}

static void decode(uint8_t message[HQC_MESSAGE_BYTES], const uint8_t word[HQC_CODEWORD_BYTES]) {
  PQVP_REGION_BEGIN("decode");
  PQVP_REGION_BEGIN("reed_muller");
  uint8_t outer[HQC_RS_BYTES];
  for (size_t i = 0; i < HQC_RS_BYTES; ++i) {
    outer[i] = hqc_reed_muller_decode(word + i * HQC_RM_BLOCK_BYTES);
  }
  PQVP_REGION_END();
  PQVP_REGION_BEGIN("reed_solomon");
  hqc_reed_solomon_decode(message, outer);
  PQVP_REGION_END();
  PQVP_REGION_END();
}

void hqc_pke_public_key(uint8_t s[HQC_RING_BYTES], const struct hqc_dense* h,
                        const struct hqc_sparse* x, const struct hqc_sparse* y) {
  struct hqc_dense dense_y;
  struct hqc_dense sum;
  make_dense(&dense_y, y);
  multiply(&sum, &dense_y, h);
  add_sparse(&sum, x);
  memcpy(s, hqc_ring_bytes(&sum), HQC_RING_BYTES);
}

void hqc_pke_encrypt(struct hqc_ciphertext* ciphertext, const uint8_t message[HQC_MESSAGE_BYTES],
                     const struct hqc_dense* h, const uint8_t s[HQC_RING_BYTES],
                     const struct hqc_noise* noise) {
  struct hqc_dense r2;
  struct hqc_dense dense_s;
  struct hqc_dense sum;
  make_dense(&r2, &noise->r2);

  multiply(&sum, &r2, h);
  add_sparse(&sum, &noise->r1);
  memcpy(ciphertext->u, hqc_ring_bytes(&sum), HQC_RING_BYTES);

  hqc_ring_load(&dense_s, s);
  multiply(&sum, &r2, &dense_s);
  add_sparse(&sum, &noise->e);
  encode(ciphertext->v, message);
  add_truncated(ciphertext->v, &sum);
}

void hqc_pke_decrypt(uint8_t message[HQC_MESSAGE_BYTES], const struct hqc_ciphertext* ciphertext,
                     const struct hqc_sparse* y) {
  struct hqc_dense dense_y;
  struct hqc_dense u;
  struct hqc_dense product;
  make_dense(&dense_y, y);
  hqc_ring_load(&u, ciphertext->u);
  multiply(&product, &dense_y, &u);

  uint8_t word[HQC_CODEWORD_BYTES];
  memcpy(word, ciphertext->v, sizeof word);
  add_truncated(word, &product);
  decode(message, word);
}

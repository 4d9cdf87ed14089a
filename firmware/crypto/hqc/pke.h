#pragma once

// Kernel: the encryption scheme under both versions of the KEM, with its randomness already drawn.
// Secrets arrive as positions, so a back end need never make them dense.

#include "firmware/crypto/hqc/ring.h"

struct hqc_noise {
  struct hqc_sparse r1;
  struct hqc_sparse r2;
  struct hqc_sparse e;
};

// The standard encoding. The salt is the KEM's, and nothing here reads or writes it.
struct hqc_ciphertext {
  uint8_t u[HQC_RING_BYTES];
  uint8_t v[HQC_CODEWORD_BYTES];
  uint8_t salt[HQC_SALT_BYTES];
};

// s = x + h y.
void hqc_pke_public_key(uint8_t s[HQC_RING_BYTES], const struct hqc_dense* h,
                        const struct hqc_sparse* x, const struct hqc_sparse* y);

// u = r1 + h r2, and v = encode(message) + s r2 + e.
void hqc_pke_encrypt(struct hqc_ciphertext* ciphertext, const uint8_t message[HQC_MESSAGE_BYTES],
                     const struct hqc_dense* h, const uint8_t s[HQC_RING_BYTES],
                     const struct hqc_noise* noise);

// message = decode(v + u y).
void hqc_pke_decrypt(uint8_t message[HQC_MESSAGE_BYTES], const struct hqc_ciphertext* ciphertext,
                     const struct hqc_sparse* y);

#pragma once

// What key generation and encryption add to a ring product.

#include "firmware/crypto/backends/software/hqc/element.h"

static inline void add_secret(struct hqc_dense* sum, const struct hqc_sparse* secret) {
  PQVP_REGION_BEGIN("make_dense");
  hqc_add_sparse(sum, secret);
  PQVP_REGION_END();
}

static inline void add_codeword(struct hqc_dense* sum, const uint8_t message[HQC_MESSAGE_BYTES]) {
  PQVP_REGION_BEGIN("encode");
  uint8_t outer[HQC_RS_BYTES];
  hqc_reed_solomon_encode(outer, message);
  hqc_add_inner_codewords(sum, outer);
  PQVP_REGION_END();
}

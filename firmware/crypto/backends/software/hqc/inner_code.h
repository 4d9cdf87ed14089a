#pragma once

// The inner code, on all its blocks at once. They are the first bytes of a ring element.

#include "firmware/crypto/hqc/ring.h"

void hqc_add_inner_codewords(struct hqc_dense* sum, const uint8_t outer[HQC_RS_BYTES]);

// Kernel. It breaks ties as the portable decoder does.
void hqc_decode_inner(uint8_t outer[HQC_RS_BYTES], const struct hqc_dense* received);

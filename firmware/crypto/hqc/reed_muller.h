#pragma once

// The inner code: each byte becomes a word of RM(1, 7), repeated.

#include <stdint.h>

#include "firmware/crypto/hqc/parameters.h"

void hqc_reed_muller_encode(uint8_t block[HQC_RM_BLOCK_BYTES], uint8_t byte);

// The byte whose block is nearest.
uint8_t hqc_reed_muller_decode(const uint8_t block[HQC_RM_BLOCK_BYTES]);

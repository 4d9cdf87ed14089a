#pragma once

// The state of SHAKE and SHA-3. The functions on it are hooks.

#include "firmware/crypto/symmetric/hooks.h"

struct sponge {
  uint64_t lanes[KECCAK_LANES];
  size_t rate;      // In bytes.
  size_t position;  // Within the rate.
  uint8_t suffix;   // The function's domain bits and the first bit of the padding.
};

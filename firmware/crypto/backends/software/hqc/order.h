#pragma once

// Ordering secret numbers below 2^31.

#include "firmware/crypto/constant_time.h"
#include "firmware/crypto/hqc/hooks.h"

// Returns min(a - b, 0) without a branch.
static inline uint32_t shortfall(uint32_t a, uint32_t b) {
  const uint32_t difference = a - b;
  return difference & value_barrier((uint32_t)((int32_t)difference >> 31));
}

static inline uint32_t greater_of(uint32_t a, uint32_t b) { return a - shortfall(a, b); }

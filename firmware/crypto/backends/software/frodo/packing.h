#pragma once

// Where a group's bytes lie among its entries, for code that is unrolled over a group.

#include "firmware/crypto/frodo/hooks.h"

enum { GROUP_BYTES = FRODO_MODULUS_BITS };

// The entry that has the last bit of a byte.
static inline __attribute__((always_inline)) size_t entry_ending(size_t byte) {
  return (8 * byte + 7) / FRODO_MODULUS_BITS;
}

// How many bits of that entry come after the byte.
static inline __attribute__((always_inline)) size_t bits_after(size_t byte) {
  return (entry_ending(byte) + 1) * FRODO_MODULUS_BITS - 8 * (byte + 1);
}

// How many bits of the byte are from the entry before.
static inline __attribute__((always_inline)) size_t bits_carried(size_t byte) {
  const size_t own = FRODO_MODULUS_BITS - bits_after(byte);
  return own < 8 ? 8 - own : 0;
}

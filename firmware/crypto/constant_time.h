#pragma once

// Decisions about secrets, as masks: all ones for true and zero for false.

#include <pqvp/hints.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

// A compiler that knows a value to be a mask may turn its use into a branch. This hides the fact.
static inline uint32_t value_barrier(uint32_t value) {
  __asm__("" : "+r"(value));
  return value;
}

static inline uint32_t mask_if_odd(uint32_t value) { return value_barrier(0 - (value & 1)); }

static inline uint32_t mask_if_negative(uint32_t value) { return mask_if_odd(value >> 31); }

static inline uint32_t mask_if_nonzero(uint32_t value) {
  return mask_if_negative(value | (0 - value));
}

static inline uint32_t mask_if_zero(uint32_t value) { return ~mask_if_nonzero(value); }

static inline uint32_t mask_if_equal(uint32_t a, uint32_t b) { return mask_if_zero(a ^ b); }

// The top bit is the borrow out of a - b.
static inline uint32_t mask_if_less(uint32_t a, uint32_t b) {
  return mask_if_negative((~a & b) | (~(a ^ b) & (a - b)));
}

static inline uint64_t widen_mask(uint32_t mask) { return (uint64_t)mask << 32 | mask; }

static inline uint64_t mask64_if_odd(uint64_t value) {
  return widen_mask(mask_if_odd((uint32_t)value));
}

static inline uint64_t mask64_if_nonzero(uint64_t value) {
  return mask64_if_odd((value | (0 - value)) >> 63);
}

static inline uint64_t mask64_if_equal(uint64_t a, uint64_t b) { return ~mask64_if_nonzero(a ^ b); }

static inline uint32_t mask_if_bytes_equal(const uint8_t* a, const uint8_t* b, size_t bytes) {
  uint32_t difference = 0;
  for (size_t i = 0; i < bytes; ++i) difference |= a[i] ^ b[i];
  return mask_if_zero(difference);
}

static inline uint32_t choose(uint32_t mask, uint32_t if_set, uint32_t if_clear) {
  return if_clear ^ (mask & (if_set ^ if_clear));
}

// `out` may be either input.
static inline void choose_bytes(uint8_t* out, uint32_t mask, const uint8_t* if_set,
                                const uint8_t* if_clear, size_t bytes) {
  for (size_t i = 0; i < bytes; ++i) out[i] = (uint8_t)choose(mask, if_set[i], if_clear[i]);
}

// Makes one decision public, so that code may branch on it. Each caller says why that is safe.
static inline bool declassify(uint32_t mask) {
  PQVP_PUBLIC(&mask, sizeof mask);
  return mask != 0;
}

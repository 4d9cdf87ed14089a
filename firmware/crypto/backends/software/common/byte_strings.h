#pragma once

// Strings of any length and alignment, a word at a time. `out` and `in` do not overlap.

#include <stdbool.h>
#include <stddef.h>

#include "firmware/crypto/backends/software/common/unaligned.h"
#include "firmware/crypto/constant_time.h"

static inline __attribute__((always_inline)) void merge_two_words(uint8_t* out, const uint8_t* in,
                                                                  bool add) {
  const uint32_t first = load_word(in);
  const uint32_t second = load_word(in + 4);
  const uint32_t old_first = add ? load_word(out) : 0;
  const uint32_t old_second = add ? load_word(out + 4) : 0;
  store_word(out, first ^ old_first);
  store_word(out + 4, second ^ old_second);
}

static inline __attribute__((always_inline)) void merge_string(uint8_t* out, const uint8_t* in,
                                                               size_t bytes, bool add) {
  const uint8_t* const end = in + bytes;
  for (; in != end - bytes % 32; in += 32, out += 32) {
#pragma GCC unroll 4
    for (size_t i = 0; i < 32; i += 8) merge_two_words(out + i, in + i, add);
  }
  for (; in != end - bytes % 8; in += 8, out += 8) merge_two_words(out, in, add);
  // The barrier keeps the loop from becoming a call.
  for (; in != end; ++in, ++out) *out = (uint8_t)(value_barrier(*in) ^ (add ? *out : 0));
}

static inline void copy_string(uint8_t* out, const uint8_t* in, size_t bytes) {
  merge_string(out, in, bytes, false);
}

static inline void xor_string(uint8_t* out, const uint8_t* in, size_t bytes) {
  merge_string(out, in, bytes, true);
}

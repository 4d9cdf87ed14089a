#pragma once

// Bulk clearing and copying a word at a time. picolibc's memset and memcpy, built for size, go a
// byte at a time, which would make a baseline three to four times slower than it need be.

#include <stddef.h>
#include <stdint.h>
#include <string.h>

#include "firmware/crypto/constant_time.h"

typedef uint32_t __attribute__((may_alias)) any_word;

// The barriers keep the compiler from turning the loops back into those calls.

static inline void clear_words(uint32_t* words, size_t count) {
  const uint32_t zero = value_barrier(0);
  for (size_t i = 0; i < count; ++i) words[i] = zero;
}

static inline void copy_by_words(uint8_t* out, const uint8_t* in, size_t bytes) {
  const size_t words = ((uintptr_t)out | (uintptr_t)in) % 4 == 0 ? bytes / 4 : 0;
  for (size_t i = 0; i < words; ++i) ((any_word*)out)[i] = value_barrier(((const any_word*)in)[i]);
  if (4 * words < bytes) memcpy(out + 4 * words, in + 4 * words, bytes - 4 * words);
}

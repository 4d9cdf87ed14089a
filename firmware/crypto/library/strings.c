// What stands in for memcpy and memset; prelude.h says why.

#include "firmware/crypto/backends/software/common/byte_strings.h"
#include "firmware/crypto/library/prelude.h"
#include "firmware/crypto/words.h"

void* kem_copy(void* restrict out, const void* restrict in, size_t bytes) {
  copy_string(out, in, bytes);
  return out;
}

// The barrier keeps the loop from becoming a call of kem_fill.
static inline void fill_bytes(uint8_t* out, uint32_t byte, size_t bytes) {
  for (size_t i = 0; i < bytes; ++i) {
    __asm__ volatile("" ::: "memory");
    out[i] = (uint8_t)byte;
  }
}

void* kem_fill(void* out, int byte, size_t bytes) {
  const uint32_t word = value_barrier((uint8_t)byte * 0x01010101U);
  const size_t to_boundary = (0 - (uintptr_t)out) % 4;
  const size_t head = to_boundary < bytes ? to_boundary : bytes;
  fill_bytes(out, word, head);
  any_word* words = (any_word*)((uint8_t*)out + head);
  const size_t count = (bytes - head) / 4;
#pragma GCC unroll 4
  for (size_t i = 0; i < count; ++i) words[i] = word;
  fill_bytes((uint8_t*)(words + count), word, (bytes - head) % 4);
  return out;
}

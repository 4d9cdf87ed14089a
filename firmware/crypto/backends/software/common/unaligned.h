#pragma once

// Words at any address. The core takes one more cycle for a word that is not aligned, where the
// compiler would move four bytes. These stay in the order written, since the compiler does not know
// that the instruction after a load should not use it.

#include <stdint.h>

struct __attribute__((may_alias)) four_bytes {
  uint8_t bytes[4];
};

struct __attribute__((may_alias)) two_bytes {
  uint8_t bytes[2];
};

#ifdef PQVP_CORE_LACKS_MISALIGNED

static inline uint32_t load_word(const void* address) {
  uint32_t word;
  __builtin_memcpy(&word, (const struct four_bytes*)address, sizeof word);
  return word;
}

static inline void store_word(void* address, uint32_t word) {
  __builtin_memcpy((struct four_bytes*)address, &word, sizeof word);
}

static inline uint32_t load_halfword(const void* address) {
  const uint8_t* bytes = address;
  return bytes[0] | (uint32_t)bytes[1] << 8;
}

#else

static inline uint32_t load_word(const void* address) {
  uint32_t word;
  __asm__ volatile("lw %0, %1" : "=r"(word) : "m"(*(const struct four_bytes*)address));
  return word;
}

static inline void store_word(void* address, uint32_t word) {
  __asm__ volatile("sw %z1, %0" : "=m"(*(struct four_bytes*)address) : "rJ"(word));
}

static inline uint32_t load_halfword(const void* address) {
  uint32_t halfword;
  __asm__ volatile("lhu %0, %1" : "=r"(halfword) : "m"(*(const struct two_bytes*)address));
  return halfword;
}

#endif

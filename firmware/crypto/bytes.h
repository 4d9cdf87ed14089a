#pragma once

// Little-endian integers and bit strings in byte arrays.

#include <stddef.h>
#include <stdint.h>

_Static_assert(__BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__,
               "Keccak lanes, matrix rows and ring elements are read both as words and as bytes");

static inline uint32_t load16(const uint8_t* bytes) { return bytes[0] | (uint32_t)bytes[1] << 8; }

static inline uint32_t load24(const uint8_t* bytes) {
  return load16(bytes) | (uint32_t)bytes[2] << 16;
}

static inline uint32_t load32(const uint8_t* bytes) {
  return load16(bytes) | load16(bytes + 2) << 16;
}

static inline uint64_t load64(const uint8_t* bytes) {
  return load32(bytes) | (uint64_t)load32(bytes + 4) << 32;
}

static inline void store16(uint8_t* bytes, uint32_t value) {
  bytes[0] = (uint8_t)value;
  bytes[1] = (uint8_t)(value >> 8);
}

static inline void store32(uint8_t* bytes, uint32_t value) {
  store16(bytes, value);
  store16(bytes + 2, value >> 16);
}

static inline void store64(uint8_t* bytes, uint64_t value) {
  store32(bytes, (uint32_t)value);
  store32(bytes + 4, (uint32_t)(value >> 32));
}

static inline uint32_t get_bit(const uint8_t* bits, size_t index) {
  return bits[index / 8] >> index % 8 & 1;
}

// `bit` is 0 or 1.
static inline void or_bit(uint8_t* bits, size_t index, uint32_t bit) {
  bits[index / 8] |= (uint8_t)(bit << index % 8);
}

static inline void xor_bit(uint8_t* bits, size_t index, uint32_t bit) {
  bits[index / 8] ^= (uint8_t)(bit << index % 8);
}

static inline uint32_t parity8(uint32_t byte) {
  byte ^= byte >> 4;
  byte ^= byte >> 2;
  byte ^= byte >> 1;
  return byte & 1;
}

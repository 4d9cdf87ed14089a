#include "firmware/crypto/frodo/encoding.h"

#include <pqvp/hints.h>
#include <string.h>

#include "firmware/crypto/bytes.h"

enum {
  MODULUS = 1 << FRODO_MODULUS_BITS,
  NOISE_BITS = FRODO_MODULUS_BITS - FRODO_MESSAGE_BITS,  // The bits of an entry below the message.
};

void frodo_pack(uint8_t* bytes, const uint16_t* entries, size_t count) {
  PQVP_REGION_BEGIN("pack");
  uint32_t queue = 0;
  unsigned queued_bits = 0;
  for (size_t i = 0; i < count; ++i) {
    queue = queue << FRODO_MODULUS_BITS | (entries[i] & (MODULUS - 1));
    for (queued_bits += FRODO_MODULUS_BITS; queued_bits >= 8; queued_bits -= 8) {
      *bytes++ = (uint8_t)(queue >> (queued_bits - 8));
    }
  }
  PQVP_REGION_END();
}

void frodo_unpack(uint16_t* entries, const uint8_t* bytes, size_t count) {
  PQVP_REGION_BEGIN("unpack");
  uint32_t queue = 0;
  unsigned queued_bits = 0;
  for (size_t i = 0; i < count; ++i) {
    for (; queued_bits < FRODO_MODULUS_BITS; queued_bits += 8) queue = queue << 8 | *bytes++;
    queued_bits -= FRODO_MODULUS_BITS;
    entries[i] = (uint16_t)(queue >> queued_bits & (MODULUS - 1));
  }
  PQVP_REGION_END();
}

void frodo_add_message(struct frodo_square* matrix, const uint8_t message[FRODO_SECRET_BYTES]) {
  for (size_t i = 0; i < FRODO_SQUARE_ENTRIES; ++i) {
    for (size_t bit = 0; bit < FRODO_MESSAGE_BITS; ++bit) {
      const uint32_t value = get_bit(message, i * FRODO_MESSAGE_BITS + bit);
      matrix->entries[i] += (uint16_t)(value << (NOISE_BITS + bit));
    }
  }
}

void frodo_decode(uint8_t message[FRODO_SECRET_BYTES], const struct frodo_square* matrix) {
  memset(message, 0, FRODO_SECRET_BYTES);
  for (size_t i = 0; i < FRODO_SQUARE_ENTRIES; ++i) {
    const uint32_t rounded = (matrix->entries[i] + (1U << (NOISE_BITS - 1))) >> NOISE_BITS;
    for (size_t bit = 0; bit < FRODO_MESSAGE_BITS; ++bit) {
      or_bit(message, i * FRODO_MESSAGE_BITS + bit, rounded >> bit & 1);
    }
  }
}

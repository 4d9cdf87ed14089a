#pragma once

// Where the pieces of a ciphertext go. Encapsulation stores them. Decapsulation has no room for a
// second ciphertext, and compares each piece with the one that it received.

#include <string.h>

#include "firmware/crypto/backends/software/common/unaligned.h"
#include "firmware/crypto/constant_time.h"

struct sink {
  uint8_t* stored;  // NULL if the pieces are compared.
  const uint8_t* received;
  uint32_t difference;  // Zero while all of them have matched.
};

static inline void sink_put(struct sink* sink, size_t offset, const void* piece, size_t bytes) {
  if (sink->stored != NULL) {
    memcpy(sink->stored + offset, piece, bytes);
    return;
  }
  const uint8_t* made = piece;
  const uint8_t* received = sink->received + offset;
  uint32_t difference = sink->difference;
  size_t i = 0;
  for (; i + 4 <= bytes; i += 4) difference |= load_word(made + i) ^ load_word(received + i);
  for (; i < bytes; ++i) difference |= made[i] ^ received[i];
  sink->difference = difference;
}

#pragma once

#include <stddef.h>
#include <stdint.h>

// Each kernel and each cliff defines this. It returns a checksum, which is the same on any machine.
uint32_t run(void);

// Marsaglia's xorshift generator. The state must not be zero.
static inline uint32_t next_random(uint32_t* state) {
  *state ^= *state << 13;
  *state ^= *state >> 17;
  *state ^= *state << 5;
  return *state;
}

static inline uint32_t mix(uint32_t checksum, uint32_t value) {
  return (checksum ^ value) * 16777619U + (checksum >> 15);
}

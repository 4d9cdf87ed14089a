#pragma once

// A Keccak state whose lanes are split into their even and their odd bits, so that a rotation of a
// lane is one rotation of each word.

#include "firmware/crypto/backends/bitmanip/common/instructions.h"
#include "firmware/crypto/backends/software/common/unaligned.h"
#include "firmware/crypto/symmetric/hooks.h"

struct split_lane {
  uint32_t even;
  uint32_t odd;
};

void keccak_permute_split(struct split_lane state[KECCAK_LANES]);

// Stores lanes as ordinary bytes, at any alignment.
void keccak_join_lanes(uint8_t* out, const struct split_lane* lanes, size_t count);

static inline struct split_lane split_words(uint32_t low, uint32_t high) {
  low = unzip(low);
  high = unzip(high);
  return (struct split_lane){pack_halves(low, high), pack_halves(low >> 16, high >> 16)};
}

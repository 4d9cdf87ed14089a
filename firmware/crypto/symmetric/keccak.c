#include "firmware/crypto/symmetric/hooks.h"

enum { ROUNDS = 24 };

static const uint64_t round_constants[ROUNDS] = {
    0x0000000000000001, 0x0000000000008082, 0x800000000000808a, 0x8000000080008000,
    0x000000000000808b, 0x0000000080000001, 0x8000000080008081, 0x8000000000008009,
    0x000000000000008a, 0x0000000000000088, 0x0000000080008009, 0x000000008000000a,
    0x000000008000808b, 0x800000000000008b, 0x8000000000008089, 0x8000000000008003,
    0x8000000000008002, 0x8000000000000080, 0x000000000000800a, 0x800000008000000a,
    0x8000000080008081, 0x8000000000008080, 0x0000000080000001, 0x8000000080008008,
};

static const uint8_t rotations[KECCAK_LANES] = {
    0, 1, 62, 28, 27, 36, 44, 6, 55, 20, 3, 10, 43, 25, 39, 41, 45, 15, 21, 8, 18, 2, 61, 56, 14,
};

static inline uint64_t rotate_left(uint64_t lane, unsigned bits) {
  return lane << bits | lane >> (64 - bits) % 64;
}

// The loops of a round are unrolled so that every index and rotation is a constant.

static inline void theta(uint64_t* lanes) {
  uint64_t parities[5];
#pragma GCC unroll 5
  for (unsigned x = 0; x < 5; ++x) {
    parities[x] = lanes[x] ^ lanes[x + 5] ^ lanes[x + 10] ^ lanes[x + 15] ^ lanes[x + 20];
  }
#pragma GCC unroll 25
  for (unsigned i = 0; i < KECCAK_LANES; ++i) {
    lanes[i] ^= parities[(i + 4) % 5] ^ rotate_left(parities[(i + 1) % 5], 1);
  }
}

static inline void rho_pi(uint64_t* moved, const uint64_t* lanes) {
#pragma GCC unroll 25
  for (unsigned i = 0; i < KECCAK_LANES; ++i) {
    const unsigned x = i % 5;
    const unsigned y = i / 5;
    moved[y + 5 * ((2 * x + 3 * y) % 5)] = rotate_left(lanes[i], rotations[i]);
  }
}

static inline void chi(uint64_t* lanes, const uint64_t* moved) {
#pragma GCC unroll 25
  for (unsigned i = 0; i < KECCAK_LANES; ++i) {
    const uint64_t* row = moved + (i - i % 5);
    lanes[i] = moved[i] ^ (~row[(i + 1) % 5] & row[(i + 2) % 5]);
  }
}

void keccak_permute(uint64_t lanes[KECCAK_LANES]) {
  for (unsigned round = 0; round < ROUNDS; ++round) {
    uint64_t moved[KECCAK_LANES];
    theta(lanes);
    rho_pi(moved, lanes);
    chi(lanes, moved);
    lanes[0] ^= round_constants[round];
  }
}

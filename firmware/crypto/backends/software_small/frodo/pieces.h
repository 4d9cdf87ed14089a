#pragma once

// The matrix A in pieces of eight rows and a few dozen columns. A set links the version on AES or
// that on SHAKE.

#include "firmware/crypto/frodo/hooks.h"
#include "firmware/crypto/symmetric/hooks.h"

// The rows of a piece are a Keccak state apart, so that the states themselves can be the piece.
enum { PIECE_ROWS = FRODO_NBAR, PIECE_PITCH = 2 * KECCAK_WORDS };

struct frodo_piece {
  const uint16_t* entries;
  uint32_t row;
  uint32_t column;
  uint32_t width;  // A multiple of 4.
};

typedef void frodo_piece_user(void* context, const struct frodo_piece* piece);

// Columns from `first` up to `end`, which are both multiples of 8.
struct frodo_strip {
  uint32_t first;
  uint32_t end;
};

// Hands over each piece of a strip, from left to right and then from top to bottom.
void frodo_walk_strip(const uint8_t seed[FRODO_SEED_A_BYTES], struct frodo_strip strip,
                      frodo_piece_user* use, void* context);

// S' A is made in strips, and this says where the one that starts at `first` ends. Narrower ones
// need less memory for their sums, and more time.
uint32_t frodo_strip_end(uint32_t first);

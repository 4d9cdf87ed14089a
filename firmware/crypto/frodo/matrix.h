#pragma once

// Matrices, row by row. Entries are kept modulo 2^16, and reduced when they are packed or decoded.

#include <stdint.h>

#include "firmware/crypto/frodo/parameters.h"

// 8 x n.
struct frodo_wide {
  _Alignas(uint32_t) uint16_t entries[FRODO_LONG_ENTRIES];
};

// n x 8.
struct frodo_tall {
  uint16_t entries[FRODO_LONG_ENTRIES];
};

// 8 x 8.
struct frodo_square {
  uint16_t entries[FRODO_SQUARE_ENTRIES];
};

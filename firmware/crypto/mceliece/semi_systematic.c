#include "firmware/crypto/mceliece/semi_systematic.h"

#include "firmware/crypto/bytes.h"
#include "firmware/crypto/mceliece/hooks.h"
#include "firmware/crypto/mceliece/pivot_steps.h"

enum { SHIFT = MCELIECE_WINDOW_START % 8 };

static uint8_t* window_bytes(size_t row) {
  return (uint8_t*)mceliece_matrix_row(row) + MCELIECE_WINDOW_START / 8;
}

// The shifts in two steps are defined even when SHIFT is 0.

static uint64_t read_window(const void* matrix, size_t row) {
  (void)matrix;
  const uint8_t* bytes = window_bytes(row);
  return load64(bytes) >> SHIFT | (uint64_t)bytes[8] << (63 - SHIFT) << 1;
}

static void flip_window(void* matrix, size_t row, uint64_t change) {
  (void)matrix;
  uint8_t* bytes = window_bytes(row);
  store64(bytes, load64(bytes) ^ change << SHIFT);
  bytes[8] ^= (uint8_t)(change >> (63 - SHIFT) >> 1);
}

bool mceliece_move_pivots(uint64_t* pivots, uint16_t pi[MCELIECE_Q]) {
  return move_window_pivots(NULL, pivots, pi);
}

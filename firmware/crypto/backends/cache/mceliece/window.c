// The transpose unit turns the window's 64 columns into planes, which the cache can swap whole.

#include "firmware/crypto/backends/cache/mceliece/elimination.h"
#include "firmware/crypto/constant_time.h"
#include "firmware/crypto/mceliece/semi_systematic.h"
#include "firmware/crypto/words.h"

enum {
  START = MCELIECE_WINDOW_START,
  COLUMNS = 64,
  WORDS = (START % 32 + COLUMNS + 31) / 32,  // How many words of a row the window touches.
  PLANE_BYTES = 256,
};

_Static_assert(MCELIECE_ROWS <= 8 * PLANE_BYTES, "A plane holds a column");

static any_word* window_word(const struct matrix* matrix, size_t row, size_t word) {
  return (any_word*)matrix->rows[row] + START / 32 + word;
}

bool move_window_pivots(struct matrix* matrix, struct mceliece_ordering* ordering) {
  // Public: a missing pivot discards the attempt, and the next has an unrelated seed.
  if (!declassify(mask_if_equal(matrix->leads[START - 1], START - 1))) return false;

  const size_t lines = (MCELIECE_ROWS - 1) / (8 * cache_line_bytes()) + 1;
  const size_t pitch = plane_pitch(lines * cache_line_bytes());
  any_word* numbers = (any_word*)matrix->scratch;
  uint8_t* planes = matrix->scratch + 32 * PLANE_BYTES;
  cache_array_configure(32, 1);
  for (size_t word = 0; word < WORDS; ++word) {
    for (size_t row = 0; row < MCELIECE_ROWS; ++row) numbers[row] = *window_word(matrix, row, word);
    cache_to_planes(planes + 32 * word * pitch, numbers, lines);
  }

  uint8_t* columns = planes + START % 32 * pitch;
  uint16_t* entries = ordering->pi + START;
  uint32_t pivots[2] = {0};
  for (size_t i = 0; i < MCELIECE_WINDOW_ROWS; ++i) {
    for (size_t j = i; j <= i + COLUMNS - MCELIECE_WINDOW_ROWS; ++j) {
      const uint32_t is_pivot = mask_if_equal(matrix->leads[START + i], START + j);
      pivots[j / 32] |= is_pivot & 1U << j % 32;
      const uint16_t change = (entries[i] ^ entries[j]) & (uint16_t)is_pivot;
      entries[i] ^= change;
      entries[j] ^= change;
      cache_set(matrix->mask, is_pivot, lines);
      exchange_lines(columns + i * pitch, columns + j * pitch, matrix->mask, matrix->product,
                     lines);
    }
  }
  ordering->pivots = (uint64_t)pivots[1] << 32 | pivots[0];

  for (size_t word = 0; word < WORDS; ++word) {
    cache_from_planes(numbers, planes + 32 * word * pitch, lines);
    for (size_t row = 0; row < MCELIECE_ROWS; ++row) *window_word(matrix, row, word) = numbers[row];
  }
  return true;
}

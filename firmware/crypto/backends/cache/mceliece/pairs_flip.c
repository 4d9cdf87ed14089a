// Only the transpose unit moves data between bit lines. It can make some bits of a lane's number
// into bits of an address, where a copy flips them.

#include "firmware/crypto/backends/cache/mceliece/pairs.h"
#include "firmware/crypto/backends/software/mceliece/bitsliced.h"
#include "firmware/crypto/words.h"

enum {
  LINES = PLANE_BYTES / TUNED_LINE_BYTES,
  ROW_LINES = STRIP_BYTES / TUNED_LINE_BYTES,
  WORD_LANE_BITS = 5,
  ROW_OF_HALFWORDS_BITS = 8,
};

CACHE_INLINE void copy_rows_flipped(uint8_t* to, const uint8_t* from, size_t rows,
                                    size_t distance) {
  const size_t flip = distance * STRIP_BYTES;
#pragma GCC unroll 32
  for (size_t i = 0; i < rows; ++i) {
    cache_copy(to + (i * STRIP_BYTES ^ flip), from + i * STRIP_BYTES, ROW_LINES);
  }
}

// Read as 32-bit numbers, the planes transpose to a row for each lane of a word.
static void flip_within_words(const struct pairs* pairs, size_t bit, size_t planes) {
  uint8_t* spare = pairs->spare;
  uint8_t* flipped = pairs->numbers;
  cache_array_configure(32, 1);
  for (size_t first = 0; first < planes; first += 32) {
    uint8_t* group = pairs->sides[1] + first * STRIP_BYTES;
    const size_t lines = (at_most(planes - first, 32) * ROW_LINES + 31) / 32;
    cache_to_planes(spare, group, lines);
    copy_rows_flipped(flipped, spare, 32, 1U << bit);
    cache_from_planes(group, flipped, lines);
  }
}

// Sixteen planes transpose to a halfword for each lane. Lanes less than a row apart cannot be
// copied in place, so they are transposed back from a little before and a little after.
static void flip_words(const struct pairs* pairs, size_t bit, size_t planes) {
  uint8_t* spare = pairs->spare;
  uint8_t* numbers = pairs->numbers + STRIP_BYTES;
  const uint8_t* upper_lanes = lane_bit(pairs, bit);
  for (size_t first = 0; first < planes; first += 16) {
    uint8_t* group = pairs->sides[1] + first * STRIP_BYTES;
    const size_t count = at_most(planes - first, 16);
    // With under 9 planes, the transpose would give bytes instead of halfwords.
    cache_array_configure(count > 8 ? count : 9, 1);
    cache_from_planes(numbers, group, LINES);
    if (bit >= ROW_OF_HALFWORDS_BITS) {
      copy_rows_flipped(spare, numbers, 2 * LANES / STRIP_BYTES,
                        1U << (bit - ROW_OF_HALFWORDS_BITS));
      cache_to_planes(group, spare, LINES);
      continue;
    }
    cache_to_planes(group, numbers + (2U << bit), LINES);
    cache_to_planes(spare, numbers - (2U << bit), LINES);
#pragma GCC unroll 4
    for (size_t i = 0; i < count; ++i) {
      uint8_t* plane = group + i * STRIP_BYTES;
      cache_xor(numbers, plane, spare + i * STRIP_BYTES, LINES);
      cache_and(numbers, numbers, upper_lanes, LINES);
      cache_xor(plane, plane, numbers, LINES);
    }
  }
}

static void flip_on_core(any_word* words, unsigned bit) {
  if (bit < WORD_LANE_BITS) {
    const uint32_t upper = lanes_with_bit(bit);
    for (size_t i = 0; i < LANES / 32; ++i) {
      words[i] = (words[i] & upper) >> (1U << bit) | (words[i] << (1U << bit) & upper);
    }
    return;
  }
  const size_t distance = (size_t)1 << (bit - WORD_LANE_BITS);
  for (size_t i = 0; i < LANES / 32; i = (i + 1 + distance) & ~distance) {
    const uint32_t lower = words[i];
    words[i] = words[i + distance];
    words[i + distance] = lower;
  }
}

void pairs_flip(const struct pairs* pairs, size_t bit, size_t planes) {
  if (!pairs->tuned) {
    for (size_t i = 0; i < planes; ++i) flip_on_core((any_word*)side_plane(pairs, 1, i), bit);
  } else if (bit < WORD_LANE_BITS) {
    flip_within_words(pairs, bit, planes);
  } else {
    flip_words(pairs, bit, planes);
  }
}

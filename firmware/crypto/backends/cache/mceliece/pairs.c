#include "firmware/crypto/backends/cache/mceliece/pairs.h"

#include "firmware/crypto/backends/software/mceliece/bitsliced.h"
#include "firmware/crypto/constant_time.h"
#include "firmware/crypto/words.h"

enum { TUNED_LINES = PLANE_BYTES / TUNED_LINE_BYTES };

// Calls a CACHE_INLINE function whose last parameters are the lines and the pitch of a plane.
#define WITH_SHAPE(pairs, function, ...)                            \
  ((pairs)->tuned ? function(__VA_ARGS__, TUNED_LINES, STRIP_BYTES) \
                  : function(__VA_ARGS__, (pairs)->lines, (pairs)->pitch))

void pairs_open(struct pairs* pairs, uint8_t* workspace, size_t planes) {
  const size_t pitch = plane_pitch(PLANE_BYTES);
  pairs->lines = PLANE_BYTES / cache_line_bytes();
  pairs->pitch = pitch;
  pairs->tuned = cache_line_bytes() == TUNED_LINE_BYTES &&
                 cache_line_bytes() * cache_row_lines() == STRIP_BYTES;
  pairs->mask = workspace;
  pairs->lane_bits = pairs->mask + pitch;
  pairs->spare = pairs->lane_bits + (LANE_BITS + 1) * pitch;
  pairs->numbers = pairs->spare + RECORD_PLANES * pitch;
  pairs->sides[0] = pairs->numbers + RECORD_PLANES * pitch;
  pairs->sides[1] = pairs->sides[0] + planes * pitch;

  for (unsigned bit = 0; bit <= LANE_BITS; ++bit) {
    any_word* words = (any_word*)lane_bit(pairs, bit);
    for (size_t i = 0; i < LANES / 32; ++i) {
      words[i] = bit < 5 ? lanes_with_bit(bit) : 0 - (i >> (bit - 5) & 1);
    }
  }
}

CACHE_INLINE void copy(uint8_t* to, const uint8_t* from, size_t planes, size_t lines,
                       size_t pitch) {
  for (size_t i = 0; i < planes; ++i) cache_copy(to + i * pitch, from + i * pitch, lines);
}

void pairs_copy(const struct pairs* pairs, uint8_t* to, const uint8_t* from, size_t planes) {
  WITH_SHAPE(pairs, copy, to, from, planes);
}

void pairs_to_halfwords(const struct pairs* pairs, size_t first_plane) {
  for (size_t side = 0; side < 2; ++side) {
    uint8_t* half = pairs->spare + 16 * side * pairs->pitch;
    pairs_copy(pairs, half, side_plane(pairs, side, first_plane), MCELIECE_M);
    for (size_t bit = MCELIECE_M; bit < 16; ++bit) {
      cache_set(half + bit * pairs->pitch, 0, pairs->lines);
    }
  }
  cache_array_configure(32, 1);
  cache_from_planes(pairs->numbers, pairs->spare, pairs->lines);
}

// a > b if a + ~b carries out. The top bits decide if they differ, and else the sum's top bit does.
CACHE_INLINE void compare(const struct pairs* pairs, const uint8_t* a, const uint8_t* b,
                          size_t planes, size_t lines, size_t pitch) {
  uint8_t* sum = pairs->spare;
  uint8_t* mask = pairs->mask;
#pragma GCC unroll 4
  for (size_t i = 0; i < planes; ++i) cache_not(sum + i * pitch, b + i * pitch, lines);
  cache_array_configure(planes, 1);
  cache_array_add(sum, sum, a, lines);

  const size_t top = (planes - 1) * pitch;
  cache_not(mask, b + top, lines);
  cache_or(mask, mask, a + top, lines);
  cache_and(sum + top, sum + top, mask, lines);
  cache_xor(mask, mask, sum + top, lines);
  cache_not(sum, b + top, lines);
  cache_and(sum, sum, a + top, lines);
  cache_or(mask, mask, sum, lines);
}

void pairs_compare(const struct pairs* pairs, const uint8_t* a, const uint8_t* b, size_t planes) {
  WITH_SHAPE(pairs, compare, pairs, a, b, planes);
}

CACHE_INLINE void exchange(const struct pairs* pairs, uint8_t* a, uint8_t* b, size_t planes,
                           size_t lines, size_t pitch) {
  const uint8_t* mask = pairs->mask;
  uint8_t* spare = pairs->spare;
#pragma GCC unroll 4
  for (size_t i = 0; i < planes; ++i) {
    exchange_lines(a + i * pitch, b + i * pitch, mask, spare, lines);
  }
}

void pairs_exchange(const struct pairs* pairs, uint8_t* a, uint8_t* b, size_t planes) {
  WITH_SHAPE(pairs, exchange, pairs, a, b, planes);
}

// A bitonic sort. After the step for one bit of the rank, the next step's bit is some bit of the
// lane's number. The step puts its results on the other side where that is set, and so flipping
// side 1 pairs them for the next. The two bits of the rank have then changed places.
void pairs_sort(const struct pairs* pairs, size_t first_bit, size_t key_planes, size_t planes) {
  const size_t rank_bits = MCELIECE_M - first_bit;

  // The bit of the lane's number that holds each bit of the rank. A merge hands every place up to
  // the bit above, and its top place to bit 1. Undoing that gives the places to start from.
  uint8_t places[MCELIECE_M + 1] = {0};
  for (size_t bit = 1; bit <= rank_bits; ++bit) places[bit] = (uint8_t)(first_bit + bit - 1);
  for (size_t top = rank_bits - 1; top > 0; --top) {
    // The barrier keeps the loop from becoming a call of memmove.
    for (size_t bit = 0; bit < top; ++bit) places[bit] = (uint8_t)value_barrier(places[bit + 1]);
    places[top] = places[0];
  }

  for (size_t top = 0; top < rank_bits; ++top) {
    for (size_t bit = top + 1; bit-- > 0;) {
      const size_t next_bit = bit > 0 ? bit - 1 : top + 1;
      const size_t place = places[next_bit];
      pairs_compare(pairs, pairs->sides[0], pairs->sides[1], key_planes);
      cache_xor(pairs->mask, pairs->mask, lane_bit(pairs, places[top + 1]), pairs->lines);
      cache_xor(pairs->mask, pairs->mask, lane_bit(pairs, place), pairs->lines);
      pairs_exchange(pairs, pairs->sides[0], pairs->sides[1], planes);
      if (next_bit < rank_bits) pairs_flip(pairs, place, planes);
      places[bit] = (uint8_t)place;
    }
  }
}

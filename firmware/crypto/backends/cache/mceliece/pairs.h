#pragma once

// q records in bit planes, as q/2 pairs. A pair has a lane, and a record on each of two sides. Both
// sides share bit lines, so the cache compares or exchanges all the pairs at once.

#include "firmware/crypto/backends/cache/mceliece/workspace.h"
#include "firmware/crypto/mceliece/parameters.h"

enum {
  LANE_BITS = MCELIECE_M - 1,
  LANES = 1 << LANE_BITS,
  PLANE_BYTES = LANES / 8,
  RECORD_PLANES = 48,  // The most that can move together.
};

struct pairs {
  size_t lines;  // The length of one plane.
  size_t pitch;
  bool tuned;  // Whether the cache has the geometry of `pqc`.
  uint8_t* sides[2];
  uint8_t* lane_bits;  // Plane k holds bit k of each lane's number. Plane LANE_BITS is zero.
  uint8_t* mask;
  uint8_t* spare;    // RECORD_PLANES planes that any operation may overwrite,
  uint8_t* numbers;  // and as many again, which hold LANES words.
};

// The workspace that pairs need. Each side has `planes`, which is at least RECORD_PLANES.
static inline size_t pairs_bytes(size_t planes) {
  return (2 + LANE_BITS + 2 * RECORD_PLANES + 2 * planes) * plane_pitch(PLANE_BYTES);
}

void pairs_open(struct pairs* pairs, uint8_t* workspace, size_t planes);

static inline uint8_t* side_plane(const struct pairs* pairs, size_t side, size_t plane) {
  return pairs->sides[side] + plane * pairs->pitch;
}

static inline uint8_t* lane_bit(const struct pairs* pairs, size_t bit) {
  return pairs->lane_bits + bit * pairs->pitch;
}

void pairs_copy(const struct pairs* pairs, uint8_t* to, const uint8_t* from, size_t planes);

// Puts m bits of each record, from `first_plane` on, in `numbers`. The sides take turns.
void pairs_to_halfwords(const struct pairs* pairs, size_t first_plane);

// Sets the mask where the number at `a` is greater than that at `b`.
void pairs_compare(const struct pairs* pairs, const uint8_t* a, const uint8_t* b, size_t planes);

// Exchanges a and b where the mask is set.
void pairs_exchange(const struct pairs* pairs, uint8_t* a, uint8_t* b, size_t planes);

// Exchanges the lanes of side 1 whose numbers differ in just this bit.
void pairs_flip(const struct pairs* pairs, size_t bit, size_t planes);

// Sorts records of `planes` bits by their first `key_planes`. Lanes that differ below `first_bit`
// are sorted apart from each other. The record of rank r ends on side r % 2, and r / 2 is the rest
// of its lane's number.
void pairs_sort(const struct pairs* pairs, size_t first_bit, size_t key_planes, size_t planes);

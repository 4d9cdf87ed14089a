#include <pqvp/hints.h>

#include "firmware/crypto/backends/cache/mceliece/pairs.h"
#include "firmware/crypto/backends/software/common/byte_strings.h"
#include "firmware/crypto/constant_time.h"
#include "firmware/crypto/mceliece/hooks.h"
#include "firmware/crypto/words.h"

enum { KEY_PLANES = 32 };

// Whether two sorted keys are the same, as a mask.
static uint32_t find_repeat(const struct pairs* pairs) {
  const any_word* even = (const any_word*)pairs->spare;
  const any_word* odd = (const any_word*)pairs->numbers;
  cache_array_configure(KEY_PLANES, 1);
  cache_from_planes(pairs->spare, pairs->sides[0], pairs->lines);
  cache_from_planes(pairs->numbers, pairs->sides[1], pairs->lines);
  uint32_t distinct = 1;
  uint32_t previous = ~even[0];
#pragma GCC unroll 8
  for (size_t i = 0; i < LANES; ++i) {
    distinct &= value_barrier(previous != even[i]) & value_barrier(even[i] < odd[i]);
    previous = odd[i];
  }
  return mask_if_zero(distinct);
}

// Makes pi[i] the index of the i-th smallest key. False if two keys are equal.
static bool sort_indices(uint8_t* workspace, uint16_t pi[MCELIECE_Q],
                         const uint8_t keys[4 * MCELIECE_Q]) {
  struct pairs pairs;
  pairs_open(&pairs, workspace, RECORD_PLANES);
  cache_array_configure(KEY_PLANES, 1);
  for (size_t side = 0; side < 2; ++side) {
    copy_string(pairs.numbers, keys + side * 4 * LANES, 4 * LANES);
    cache_to_planes(pairs.sides[side], pairs.numbers, pairs.lines);
    pairs_copy(&pairs, side_plane(&pairs, side, KEY_PLANES), pairs.lane_bits, LANE_BITS);
    cache_set(side_plane(&pairs, side, KEY_PLANES + LANE_BITS), side, pairs.lines);
  }
  pairs_sort(&pairs, 0, KEY_PLANES, KEY_PLANES + MCELIECE_M);
  const uint32_t repeated = find_repeat(&pairs);

  pairs_to_halfwords(&pairs, KEY_PLANES);
  copy_string((uint8_t*)pi, pairs.numbers, 2 * MCELIECE_Q);
  // Public: equal keys discard the attempt, and the next has an unrelated seed.
  return !declassify(repeated);
}

bool mceliece_public_key(uint8_t public_key[MCELIECE_PUBLIC_KEY_BYTES],
                         struct mceliece_ordering* ordering, const gf g[MCELIECE_T + 1],
                         const uint8_t sort_keys[4 * MCELIECE_Q]) {
  PQVP_REGION_BEGIN("initialization");
  bool distinct;
  WITH_WORKSPACE(workspace, pairs_bytes(RECORD_PLANES),
                 distinct = sort_indices(workspace, ordering->pi, sort_keys));
  PQVP_REGION_END();
  return distinct && mceliece_systemize(public_key, ordering, g);
}

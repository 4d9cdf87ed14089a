// The state stays split throughout a run of blocks.

#include <stdbool.h>

#include "firmware/crypto/backends/bitmanip/common/interleaved.h"
#include "firmware/crypto/constant_time.h"

// Every rate, and the whole state, is one lane more than a multiple of this.
enum { GROUP_LANES = 4, LANE_BYTES = 8 };

static inline void join_lane(uint8_t* out, const struct split_lane* lane) {
  const uint32_t even = load_word(&lane->even);
  const uint32_t odd = load_word(&lane->odd);
  const uint32_t upper_even = value_barrier(even >> 16);
  store_word(out, zip(pack_halves(even, odd)));
  store_word(out + 4, zip(pack_halves(upper_even, odd >> 16)));
}

void keccak_join_lanes(uint8_t* out, const struct split_lane* lanes, size_t count) {
  const struct split_lane* const end = lanes + count;
  for (; lanes != end - count % GROUP_LANES; lanes += GROUP_LANES) {
#pragma GCC unroll 4
    for (size_t i = 0; i < GROUP_LANES; ++i, out += LANE_BYTES) join_lane(out, lanes + i);
  }
  for (; lanes != end; ++lanes, out += LANE_BYTES) join_lane(out, lanes);
}

static inline __attribute__((always_inline)) void merge_lane(struct split_lane* lane,
                                                             const uint8_t* in, bool add) {
  const uint32_t low = load_word(in);
  const uint32_t high = load_word(in + 4);
  const uint32_t even = add ? load_word(&lane->even) : 0;
  const uint32_t odd = add ? load_word(&lane->odd) : 0;
  const struct split_lane split = split_words(low, high);
  store_word(&lane->even, even ^ split.even);
  store_word(&lane->odd, odd ^ split.odd);
}

static inline __attribute__((always_inline)) void merge_lanes(struct split_lane* lanes,
                                                              const uint8_t* in, size_t count,
                                                              bool add) {
  for (const struct split_lane* last = lanes + count - 1; lanes != last; lanes += GROUP_LANES) {
#pragma GCC unroll 4
    for (size_t i = 0; i < GROUP_LANES; ++i, in += LANE_BYTES) merge_lane(lanes + i, in, add);
  }
  merge_lane(lanes, in, add);
}

// Splits the state where it is.
static struct split_lane* split_state(uint64_t lanes[KECCAK_LANES]) {
  merge_lanes((struct split_lane*)lanes, (const uint8_t*)lanes, KECCAK_LANES, false);
  return (struct split_lane*)lanes;
}

void keccak_absorb_blocks(uint64_t lanes[KECCAK_LANES], size_t rate, const uint8_t* in,
                          size_t blocks) {
  struct split_lane* state = split_state(lanes);
  keccak_permute_split(state);
  for (; blocks > 0; --blocks, in += rate) {
    merge_lanes(state, in, rate / LANE_BYTES, true);
    keccak_permute_split(state);
  }
  keccak_join_lanes((uint8_t*)lanes, state, KECCAK_LANES);
}

void keccak_squeeze_blocks(uint64_t lanes[KECCAK_LANES], size_t rate, uint8_t* out, size_t blocks) {
  struct split_lane* state = split_state(lanes);
  for (; blocks > 0; --blocks, out += rate) {
    keccak_permute_split(state);
    keccak_join_lanes(out, state, rate / LANE_BYTES);
  }
  keccak_join_lanes((uint8_t*)lanes, state, KECCAK_LANES);
}

void keccak_permute(uint64_t lanes[KECCAK_LANES]) { keccak_absorb_blocks(lanes, 0, NULL, 0); }

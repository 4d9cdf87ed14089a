// Each level of the network splits permutations p into a first layer, a last layer and two
// permutations of half the size. All those of a level lie interleaved in one set of pairs, as their
// bits do in a layer, so a layer is one plane. Every composition of permutations is a sort.

#include "firmware/crypto/backends/cache/mceliece/pairs.h"
#include "firmware/crypto/backends/software/common/byte_strings.h"
#include "firmware/crypto/mceliece/hooks.h"

// The tables of a level, each with an entry on either side. The first three move in sorts, and a
// flip may spoil the planes after them.
enum table { KEY, MOVED, BACK, LOW, INVERSE, PERMUTATION, TABLES };

enum { PLANES = RECORD_PLANES + (TABLES - LOW) * MCELIECE_M };

struct level {
  struct pairs pairs;
  size_t number;
  size_t width;  // The bits of an entry.
};

static uint8_t* table_at(const struct level* level, enum table table, size_t side) {
  const size_t plane =
      table < LOW ? table * level->width : RECORD_PLANES + (table - LOW) * MCELIECE_M;
  return side_plane(&level->pairs, side, plane);
}

// to[x] = from[x ^ cross]
static void copy_table(const struct level* level, enum table to, enum table from, size_t cross) {
  for (size_t side = 0; side < 2; ++side) {
    pairs_copy(&level->pairs, table_at(level, to, side), table_at(level, from, side ^ cross),
               level->width);
  }
}

static void flip_lowest_bits(const struct level* level, enum table table) {
  for (size_t side = 0; side < 2; ++side) {
    cache_not(table_at(level, table, side), table_at(level, table, side), level->pairs.lines);
  }
}

static void set_identity(const struct level* level, enum table table) {
  const struct pairs* pairs = &level->pairs;
  for (size_t side = 0; side < 2; ++side) {
    uint8_t* entries = table_at(level, table, side);
    cache_set(entries, side, pairs->lines);
    pairs_copy(pairs, entries + pairs->pitch, lane_bit(pairs, level->number), level->width - 1);
  }
}

// Moves what is at x to KEY[x].
static void scatter(const struct level* level, size_t planes_after_key) {
  pairs_sort(&level->pairs, level->number, level->width, level->width + planes_after_key);
}

static void lower_to_moved(const struct level* level) {
  for (size_t side = 0; side < 2; ++side) {
    uint8_t* low = table_at(level, LOW, side);
    uint8_t* moved = table_at(level, MOVED, side);
    pairs_compare(&level->pairs, low, moved, level->width);
    pairs_exchange(&level->pairs, low, moved, level->width);
  }
}

// Leaves in the mask the parity of the least number on each even x's cycle of P, where
// P(p(x) ^ 1) = p(x ^ 1). Also fills INVERSE.
//
// Flipping the lowest bits turns a cycle into another, run backwards. So any power of P comes from
// its inverse, BACK, with no sort, and what lies ahead of x comes from what lies behind x ^ 1.
// A cycle has at most half of the entries, so it is enough to look behind for a quarter.
static void find_first_layer(const struct level* level) {
  const struct pairs* pairs = &level->pairs;
  copy_table(level, KEY, PERMUTATION, 0);
  set_identity(level, MOVED);
  copy_table(level, BACK, PERMUTATION, 1);
  scatter(level, 2 * level->width);
  copy_table(level, INVERSE, MOVED, 0);
  flip_lowest_bits(level, BACK);

  set_identity(level, LOW);
  copy_table(level, MOVED, BACK, 0);
  lower_to_moved(level);
  for (size_t rounds = level->width - 2; rounds > 0; --rounds) {
    copy_table(level, KEY, BACK, 1);
    flip_lowest_bits(level, KEY);
    copy_table(level, MOVED, LOW, 0);
    scatter(level, rounds > 1 ? 2 * level->width : level->width);
    lower_to_moved(level);
  }

  uint8_t* behind = table_at(level, LOW, 0);
  uint8_t* ahead = table_at(level, LOW, 1);
  cache_not(ahead, ahead, pairs->lines);
  pairs_compare(pairs, behind, ahead, level->width);
  pairs_exchange(pairs, behind, ahead, 1);
  cache_copy(pairs->mask, behind, pairs->lines);
}

static void split(const struct level* level, uint8_t* first_layer, uint8_t* last_layer) {
  const struct pairs* pairs = &level->pairs;
  find_first_layer(level);
  copy_string(first_layer, pairs->mask, PLANE_BYTES);

  // The last layer is the parity of p after the first.
  copy_table(level, KEY, INVERSE, 0);
  for (size_t side = 0; side < 2; ++side) {
    cache_copy(table_at(level, MOVED, side), pairs->mask, pairs->lines);
  }
  scatter(level, 1);
  cache_xor(pairs->mask, table_at(level, PERMUTATION, 0), table_at(level, MOVED, 0), pairs->lines);
  copy_string(last_layer, pairs->mask, PLANE_BYTES);

  // The last layer leaves each half on a side. They change places with a bit of the lane's number.
  const size_t width = level->width - 1;
  for (size_t side = 0; side < 2; ++side) {
    pairs_copy(pairs, pairs->sides[side], table_at(level, PERMUTATION, side) + pairs->pitch, width);
  }
  cache_xor(pairs->mask, pairs->mask, lane_bit(pairs, level->number), pairs->lines);
  pairs_exchange(pairs, pairs->sides[0], pairs->sides[1], width);
  pairs_flip(pairs, level->number, width);
  cache_copy(pairs->mask, lane_bit(pairs, level->number), pairs->lines);
  pairs_exchange(pairs, pairs->sides[0], pairs->sides[1], width);
}

static void find_layers(uint8_t* workspace, uint8_t* bits, const uint16_t* pi) {
  struct level level;
  struct pairs* pairs = &level.pairs;
  pairs_open(pairs, workspace, PLANES);

  // A pair of entries is a 32-bit number.
  copy_string(pairs->numbers, (const uint8_t*)pi, 2 * MCELIECE_Q);
  cache_array_configure(32, 1);
  cache_to_planes(pairs->sides[0], pairs->numbers, pairs->lines);
  pairs_copy(pairs, pairs->sides[1], side_plane(pairs, 0, 16), MCELIECE_M);

  for (level.number = 0; level.number < LANE_BITS; ++level.number) {
    level.width = MCELIECE_M - level.number;
    copy_table(&level, PERMUTATION, KEY, 0);
    split(&level, bits + level.number * PLANE_BYTES,
          bits + (MCELIECE_NETWORK_LAYERS - 1 - level.number) * PLANE_BYTES);
  }
  // What is left are permutations of two elements, each a single switch.
  copy_string(bits + LANE_BITS * PLANE_BYTES, pairs->sides[0], PLANE_BYTES);
}

void mceliece_control_bits(uint8_t bits[MCELIECE_CONTROL_BYTES], const uint16_t pi[MCELIECE_Q]) {
  WITH_WORKSPACE(workspace, pairs_bytes(PLANES), find_layers(workspace, bits, pi));
}

// This finds the same bits as the portable code, with fewer sorts. The permutations of a level lie
// in consecutive runs, so every step is a pass over q words and a sort of the runs.
//
// A level needs the least number on each cycle of P, where P(p(x) ^ 1) = p(x ^ 1). It finds that by
// doubling a jump J, a power of P. Flipping the low bit turns a cycle of P into another that runs
// backwards, so the inverse of J is J(x ^ 1) ^ 1. That helps twice:
// - Sorting by J(x ^ 1) brings what stood at J(y) to y ^ 1, with no sort to invert J.
// - What lies ahead of x ^ 1 mirrors what lies behind x, which saves the last doubling.

#include "firmware/crypto/backends/software/mceliece/unrolled.h"
#include "firmware/crypto/constant_time.h"
#include "firmware/crypto/mceliece/hooks.h"

enum { Q = MCELIECE_Q, PAIRS = Q / 2, LAYER_BYTES = PAIRS / 8 };

// Numbers of up to NARROW_BITS go three to a word: a place to sort by, a jump and a low. Wide ones
// take two words, which start with the same place.
enum { NARROW_BITS = 10, WIDE_BITS = 16 };

struct table {
  uint32_t words[Q];
  uint32_t wide_lows[Q];
};

struct workspace {
  struct table unsorted;
  struct table sorted;
  uint16_t p[Q];
  uint16_t inverse[Q];
  uint8_t switches[PAIRS];  // One layer, in the order of the runs.
};

// A jump is handled where it lies in its word, which saves shifting it down and up again.
INLINE unsigned jump_shift(bool wide) { return wide ? 0 : NARROW_BITS; }

INLINE unsigned field_bits(bool wide) { return wide ? WIDE_BITS : NARROW_BITS; }

INLINE uint32_t field_mask(bool wide) { return (1U << field_bits(wide)) - 1; }

INLINE uint32_t jump_at(const struct table* table, size_t x, bool wide) {
  return table->words[x] & field_mask(wide) << jump_shift(wide);
}

INLINE uint32_t low_at(const struct table* table, size_t x, bool wide) {
  return (wide ? table->wide_lows[x] : table->words[x]) & field_mask(wide);
}

// Entries x and x + 1, each with the other's jump as its place.
INLINE void put_pair(struct table* table, size_t x, const uint32_t jumps[2], const uint32_t lows[2],
                     bool wide) {
  for (size_t i = 0; i < 2; ++i) {
    const uint32_t place = jumps[i ^ 1] << field_bits(wide);
    table->words[x + i] = place | jumps[i] | (wide ? 0 : lows[i]);
    if (wide) table->wide_lows[x + i] = place | lows[i];
  }
}

// Both are below 2^31.
INLINE uint32_t lesser(uint32_t a, uint32_t b) {
  return b + ((a - b) & value_barrier((uint32_t)((int32_t)(a - b) >> 31)));
}

INLINE void sort_table(struct workspace* work, unsigned run_bits, bool wide) {
  sort_runs(work->sorted.words, work->unsorted.words, run_bits);
  if (wide) sort_runs(work->sorted.wide_lows, work->unsorted.wide_lows, run_bits);
}

// Inverts p, and makes the table of J = P and low(x) = x.
INLINE void start_jumps(struct workspace* work, unsigned run_bits, bool wide) {
  const uint32_t last = (1U << run_bits) - 1;
#pragma GCC unroll 4
  for (size_t x = 0; x < Q; x += 2) {
    const uint32_t partners[2] = {(uint32_t)work->p[x + 1] << jump_shift(wide),
                                  (uint32_t)work->p[x] << jump_shift(wide)};
    put_pair(&work->unsorted, x, partners, (uint32_t[]){x & last, (x & last) + 1}, wide);
  }
  sort_table(work, run_bits, wide);
#pragma GCC unroll 4
  for (size_t x = 0; x < Q; x += 2) {
    const uint32_t jumps[2] = {jump_at(&work->sorted, x + 1, wide),
                               jump_at(&work->sorted, x, wide)};
    work->inverse[x] = (uint16_t)low_at(&work->sorted, x, wide);
    work->inverse[x + 1] = (uint16_t)low_at(&work->sorted, x + 1, wide);
    put_pair(&work->unsorted, x, jumps, (uint32_t[]){x & last, (x & last) + 1}, wide);
  }
}

// Before and after, low(x) is the least number from x up to but not including J(x).
INLINE void double_jumps(struct workspace* work, unsigned run_bits, bool wide) {
  sort_table(work, run_bits, wide);
#pragma GCC unroll 8
  for (size_t x = 0; x < Q; x += 2) {
    uint32_t jumps[2];
    uint32_t lows[2];
    for (size_t i = 0; i < 2; ++i) {
      const size_t ahead = x + (i ^ 1);
      jumps[i] = jump_at(&work->sorted, ahead, wide);
      lows[i] = lesser(low_at(&work->unsorted, x + i, wide), low_at(&work->sorted, ahead, wide));
    }
    put_pair(&work->unsorted, x, jumps, lows, wide);
  }
}

// Sets the switches, and leaves words that sort into p followed by this layer.
INLINE void find_first_layer(struct workspace* work, unsigned run_bits, bool wide) {
  start_jumps(work, run_bits, wide);
  // No cycle is longer than half a run, so it is enough to see a quarter each way.
  for (unsigned doublings = 0; doublings < run_bits - 2; ++doublings) {
    double_jumps(work, run_bits, wide);
  }

  struct table* table = &work->unsorted;
  const uint32_t last = (1U << run_bits) - 1;
#pragma GCC unroll 4
  for (size_t x = 0; x < Q; x += 2) {
    const uint32_t ahead =
        lesser(low_at(table, x, wide), jump_at(table, x, wide) >> jump_shift(wide));
    const uint32_t crossed = lesser(ahead, low_at(table, x + 1, wide) ^ 1) & 1;
    const uint32_t switched = (x & last) | crossed;
    work->switches[x / 2] = (uint8_t)crossed;
    table->words[x] = (uint32_t)work->inverse[x] << WIDE_BITS | switched;
    table->words[x + 1] = (uint32_t)work->inverse[x + 1] << WIDE_BITS | (switched ^ 1);
  }
}

// Sets the switches, and splits each p. The even halves fill the first half of the array.
static void find_last_layer(struct workspace* work, unsigned run_bits) {
  sort_runs(work->sorted.words, work->unsorted.words, run_bits);
#pragma GCC unroll 4
  for (size_t pair = 0; pair < PAIRS; ++pair) {
    const uint32_t a = work->sorted.words[2 * pair];
    const uint32_t b = work->sorted.words[2 * pair + 1];
    const uint32_t change = (a ^ b) & mask_if_odd(a);
    work->switches[pair] = a & 1;
    work->p[pair] = (uint16_t)(a ^ change) / 2;
    work->p[PAIRS + pair] = (uint16_t)(b ^ change) / 2;
  }
}

// A layer interleaves the bits of its 2^level permutations.
INLINE size_t switch_of_bit(size_t bit, unsigned level) {
  return (bit << (MCELIECE_M - 1 - level) | bit >> level) % PAIRS;
}

static void write_layer(uint8_t layer[LAYER_BYTES], const uint8_t switches[PAIRS], unsigned level) {
  for (size_t byte = 0; byte < LAYER_BYTES; ++byte) {
    const uint8_t* first = switches + switch_of_bit(8 * byte, level);
    uint32_t bits = 0;
    for (size_t bit = 0; bit < 8; ++bit) bits |= (uint32_t)first[switch_of_bit(bit, level)] << bit;
    layer[byte] = (uint8_t)bits;
  }
}

void mceliece_control_bits(uint8_t bits[MCELIECE_CONTROL_BYTES], const uint16_t pi[MCELIECE_Q]) {
  struct workspace work;
  // The barrier keeps the loop from becoming a call to the slow memcpy.
  for (size_t x = 0; x < Q; ++x) work.p[x] = (uint16_t)value_barrier(pi[x]);

  const unsigned middle = MCELIECE_M - 1;
  for (unsigned level = 0; level < middle; ++level) {
    const unsigned run_bits = MCELIECE_M - level;
    // Two calls, so that each is compiled for its own packing.
    if (run_bits > NARROW_BITS) {
      find_first_layer(&work, run_bits, true);
    } else {
      find_first_layer(&work, run_bits, false);
    }
    write_layer(bits + level * LAYER_BYTES, work.switches, level);
    find_last_layer(&work, run_bits);
    write_layer(bits + (2 * middle - level) * LAYER_BYTES, work.switches, level);
  }
  // What is left are permutations of two elements, each a single switch.
  for (size_t pair = 0; pair < PAIRS; ++pair) work.switches[pair] = (uint8_t)work.p[2 * pair];
  write_layer(bits + middle * LAYER_BYTES, work.switches, middle);
}

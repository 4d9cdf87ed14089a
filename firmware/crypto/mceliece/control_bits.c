// Each level of the network splits a permutation p into a first layer, a last layer and two
// permutations of half the size. Looking up a table at a secret index would leak, so every
// composition of permutations is a sort.

#include <string.h>

#include "firmware/crypto/bytes.h"
#include "firmware/crypto/constant_time.h"
#include "firmware/crypto/mceliece/hooks.h"

// Three entries of this many bits fit in a word, so that one sort can move two tables.
enum { NARROW_BITS = 10, NARROW_SIZE = 1 << NARROW_BITS };

// out[places[x]] = values[x], for a permutation `places`. `out` may be either input.
static void scatter(uint16_t* out, const uint16_t* places, const uint16_t* values, size_t size) {
  uint32_t pairs[size];
  for (size_t x = 0; x < size; ++x) pairs[x] = (uint32_t)places[x] << 16 | values[x];
  sort31(pairs, size);
  for (size_t x = 0; x < size; ++x) out[x] = (uint16_t)pairs[x];
}

// Scatters two tables in place.
static void scatter_both(uint16_t* a, uint16_t* b, const uint16_t* places, size_t size) {
  if (size > NARROW_SIZE) {
    scatter(a, places, a, size);
    scatter(b, places, b, size);
    return;
  }
  uint32_t triples[size];
  for (size_t x = 0; x < size; ++x) {
    triples[x] = ((uint32_t)places[x] << NARROW_BITS | a[x]) << NARROW_BITS | b[x];
  }
  sort31(triples, size);
  for (size_t x = 0; x < size; ++x) {
    a[x] = (triples[x] >> NARROW_BITS) % NARROW_SIZE;
    b[x] = triples[x] % NARROW_SIZE;
  }
}

static void invert(uint16_t* inverse, const uint16_t* p, size_t size) {
  for (size_t x = 0; x < size; ++x) inverse[x] = (uint16_t)x;
  scatter(inverse, p, inverse, size);
}

// low[x] is the least number on x's cycle of P, where P(p(x) ^ 1) = p(x ^ 1). Each round doubles
// the stretch of the cycle that has been seen, and no cycle is longer than size / 2.
static void find_cycle_minima(uint16_t* low, const uint16_t* p, size_t size) {
  uint16_t jump[size];  // P to the power of `seen`.
  uint16_t places[size];
  uint16_t low_ahead[size];
  for (size_t x = 0; x < size; ++x) {
    low[x] = (uint16_t)x;
    places[x] = p[x] ^ 1;
    jump[x] = p[x ^ 1];
  }
  scatter(jump, places, jump, size);

  for (size_t seen = 1; seen < size / 2; seen *= 2) {
    // Scattering by the inverse of `jump` looks a table up at jump[x].
    invert(places, jump, size);
    memcpy(low_ahead, low, sizeof low_ahead);
    scatter_both(jump, low_ahead, places, size);
    for (size_t x = 0; x < size; ++x) {
      low[x] = (uint16_t)choose(mask_if_less(low_ahead[x], low[x]), low_ahead[x], low[x]);
    }
  }
}

// At each level there are 2^level permutations. They lie interleaved in `entries`, as their bits do
// in a layer, so that the halves of one take the place of its even and its odd entries.
static void split(uint8_t* bits, uint16_t* entries, size_t level, size_t which) {
  const size_t size = (size_t)MCELIECE_Q >> level;
  const size_t first_layer = level * (MCELIECE_Q / 2) + which;
  const size_t last_layer = (MCELIECE_NETWORK_LAYERS - 1 - level) * (MCELIECE_Q / 2) + which;
  uint16_t p[size];
  uint16_t low[size];
  uint16_t switched[size];
  for (size_t x = 0; x < size; ++x) p[x] = entries[which + (x << level)];

  find_cycle_minima(low, p, size);
  for (size_t x = 0; x < size; ++x) switched[x] = (uint16_t)(x ^ (low[x - x % 2] & 1));
  for (size_t j = 0; j < size / 2; ++j) or_bit(bits, first_layer + (j << level), low[2 * j] & 1);

  // From here on, switched[x] is p(x) after the first layer.
  uint16_t inverse[size];
  invert(inverse, p, size);
  scatter(switched, inverse, switched, size);

  for (size_t j = 0; j < size / 2; ++j) {
    const uint32_t a = switched[2 * j];
    const uint32_t b = switched[2 * j + 1];
    or_bit(bits, last_layer + (j << level), a & 1);
    entries[which + (2 * j << level)] = (uint16_t)(choose(mask_if_odd(a), b, a) / 2);
    entries[which + ((2 * j + 1) << level)] = (uint16_t)(choose(mask_if_odd(a), a, b) / 2);
  }
}

void mceliece_control_bits(uint8_t bits[MCELIECE_CONTROL_BYTES], const uint16_t pi[MCELIECE_Q]) {
  uint16_t entries[MCELIECE_Q];
  memcpy(entries, pi, sizeof entries);
  memset(bits, 0, MCELIECE_CONTROL_BYTES);

  const size_t middle = MCELIECE_M - 1;
  for (size_t level = 0; level < middle; ++level) {
    for (size_t which = 0; which < (size_t)1 << level; ++which) split(bits, entries, level, which);
  }
  // What is left are permutations of two elements, each a single switch.
  for (size_t which = 0; which < MCELIECE_Q / 2; ++which) {
    or_bit(bits, middle * (MCELIECE_Q / 2) + which, entries[which]);
  }
}

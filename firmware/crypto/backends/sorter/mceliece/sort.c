// The sort behind the field ordering, on a sorter whose words are too narrow for a key and its
// index.
//
// It sorts by the keys' low bits, and then by their high bits with the first rank to break ties. No
// address may depend on a key, so each move from one order to another is a sort as well.

#include "firmware/crypto/backends/mckeycutter/mceliece/jobs.h"
#include "firmware/crypto/mceliece/hooks.h"

enum { Q = MCELIECE_Q, M = MCELIECE_M, KEY_SHIFT = 16, LOW_BITS = 14 };

static inline uint32_t joined(uint32_t head, uint32_t tail) { return head << M | tail; }
static inline uint32_t head_of(uint32_t word) { return word >> M; }
static inline uint32_t tail_of(uint32_t word) { return word % Q; }

static inline uint32_t key_of(uint64_t value) { return (uint32_t)(value >> KEY_SHIFT); }

// The tails are a permutation, and the words become its inverse.
static void invert(uint32_t words[Q]) {
  for (uint32_t x = 0; x < Q; ++x) words[x] = joined(tail_of(words[x]), x);
  sort_runs(words, words, M);
}

// It sorts in place, which Mckeycutter's sort_runs can.
void sort63(uint64_t* values, size_t count) {
  (void)count;  // It is q.
  uint32_t by_low[Q];
  uint32_t words[Q];

  for (uint32_t i = 0; i < Q; ++i) words[i] = joined(key_of(values[i]) % (1 << LOW_BITS), i);
  sort_runs(by_low, words, M);
  // The call will fail. Left as they are, the keys still differ, so that its attempts come to an
  // end.
  if (job_refusal() != MCKEYCUTTER_OK) return;
  for (uint32_t rank = 0; rank < Q; ++rank) words[rank] = by_low[rank];
  invert(words);  // Each key's rank by its low bits.

  for (uint32_t i = 0; i < Q; ++i) {
    words[i] = joined(key_of(values[i]) >> LOW_BITS, tail_of(words[i]));
  }
  sort_runs(words, words, M);
  for (uint32_t place = 0; place < Q; ++place) {
    values[place] = (uint64_t)head_of(words[place]) << (LOW_BITS + KEY_SHIFT);
  }
  invert(words);  // Each rank's final place, to which its index and its low bits now move.

  for (uint32_t rank = 0; rank < Q; ++rank) {
    const uint32_t place = tail_of(words[rank]);
    words[rank] = place << KEY_SHIFT | tail_of(by_low[rank]);
    by_low[rank] = place << KEY_SHIFT | head_of(by_low[rank]);
  }
  sort_runs(words, words, M);
  sort_runs(by_low, by_low, M);
  for (uint32_t place = 0; place < Q; ++place) {
    values[place] |= (uint32_t)(uint16_t)by_low[place] << KEY_SHIFT | (uint16_t)words[place];
  }
}

// Positions become words by routing, at a cost of log(weight) for each word rather than the weight.
// A butterfly network packs any subset of its inputs without collisions if it starts from the
// lowest address bit, and so spreads a packed list in order if it starts from the highest.

#include "firmware/crypto/backends/software/hqc/element.h"
#include "firmware/crypto/backends/software/hqc/order.h"

enum {
  ADDRESS_BITS = HQC_NOISE_WEIGHT <= 128 ? 7 : 8,
  SLOTS = 1 << ADDRESS_BITS,
  INDEX_SHIFT = 16,
};

// A word on its way through the network. An empty slot is all zero.
struct packet {
  uint32_t word;
  uint32_t route;  // The address bits to flip and, from INDEX_SHIFT up, the index of the word.
};

static inline void switch_on(unsigned address_bit, struct packet* a, struct packet* b) {
  const uint32_t crosses =
      value_barrier((uint32_t)((int32_t)((a->route | b->route) << (31 - address_bit)) >> 31));
  const uint32_t words = (a->word ^ b->word) & crosses;
  const uint32_t routes = (a->route ^ b->route) & crosses;
  *a = (struct packet){a->word ^ words, a->route ^ routes};
  *b = (struct packet){b->word ^ words, b->route ^ routes};
}

static inline void route_bit(struct packet slots[SLOTS], unsigned bit) {
  const size_t distance = (size_t)1 << bit;
  for (struct packet* run = slots; run != slots + SLOTS; run += 2 * distance) {
#pragma GCC unroll 2
    for (struct packet* a = run; a != run + distance; ++a) switch_on(bit, a, a + distance);
  }
}

// Runs the stages of two adjacent address bits together, to halve the loads and stores.
__attribute__((always_inline)) static inline void route_bits(struct packet slots[SLOTS],
                                                             unsigned first, unsigned second) {
  const size_t i = (size_t)1 << first;
  const size_t j = (size_t)1 << second;
  const size_t length = i < j ? i : j;
  for (struct packet* run = slots; run != slots + SLOTS; run += 4 * length) {
    for (struct packet* at = run; at != run + length; ++at) {
      switch_on(first, at, at + i);
      switch_on(first, at + j, at + i + j);
      switch_on(second, at, at + j);
      switch_on(second, at + i, at + i + j);
    }
  }
}

// Lists the words that are not zero, in order, from slot 0.
static void pack(struct packet slots[SLOTS], const struct hqc_sparse* term) {
  uint32_t sorted[HQC_NOISE_WEIGHT + 1];
  memcpy(sorted, term->positions, term->weight * sizeof *sorted);
  hqc_sort(sorted, term->weight);
  sorted[term->weight] = UINT32_MAX;

  uint32_t word = 0;
  uint32_t rank = 0;
  for (uint32_t i = 0; i < term->weight; ++i) {
    const uint32_t index = sorted[i] / 32;
    const uint32_t complete = mask_if_nonzero(index ^ sorted[i + 1] / 32);
    word |= 1U << sorted[i] % 32;
    slots[i] = (struct packet){word & complete, (index << INDEX_SHIFT | (i ^ rank)) & complete};
    word &= ~complete;
    rank -= complete;
  }
  clear_words((uint32_t*)(slots + term->weight), 2 * (SLOTS - term->weight));

#pragma GCC unroll 4
  for (unsigned bit = 0; bit + 1 < ADDRESS_BITS; bit += 2) route_bits(slots, bit, bit + 1);
  if (ADDRESS_BITS % 2 != 0) route_bit(slots, ADDRESS_BITS - 1);
}

// Puts each packed word whose index is in this block of SLOTS at its place there.
static void spread(struct packet slots[SLOTS], const struct packet packed[SLOTS], uint32_t block) {
#pragma GCC unroll 2
  for (uint32_t i = 0; i < HQC_NOISE_WEIGHT; ++i) {
    const uint32_t index = packed[i].route >> INDEX_SHIFT;
    const uint32_t wanted = value_barrier(index / SLOTS == block) & (packed[i].word != 0);
    slots[i] = (struct packet){packed[i].word * wanted, (index ^ i) * wanted};
  }
#pragma GCC unroll 8
  for (size_t i = HQC_NOISE_WEIGHT; i < SLOTS; ++i) slots[i] = (struct packet){value_barrier(0), 0};

  if (ADDRESS_BITS % 2 != 0) route_bit(slots, ADDRESS_BITS - 1);
#pragma GCC unroll 4
  for (unsigned pair = ADDRESS_BITS / 2; pair-- > 0;) route_bits(slots, 2 * pair + 1, 2 * pair);
}

void hqc_add_sparse(struct hqc_dense* sum, const struct hqc_sparse* term) {
  struct packet packed[SLOTS];
  pack(packed, term);
  for (uint32_t first = 0; first < ELEMENT_WORDS; first += SLOTS) {
    struct packet slots[SLOTS];
    spread(slots, packed, first / SLOTS);
    const size_t count = ELEMENT_WORDS - first < SLOTS ? ELEMENT_WORDS - first : SLOTS;
#pragma GCC unroll 4
    for (size_t i = 0; i < count; ++i) words_of(sum)[first + i] ^= slots[i].word;
  }
}

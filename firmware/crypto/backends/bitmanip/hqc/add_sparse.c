// Positions become words by routing, as in software/hqc/add_sparse.c, but a packet is one word: 24
// bits of the element, and the address that they go to. An empty slot is zero.
//
// Each stage rotates its bit of the address into the sign. A packet for the upper slot is then
// negative and one for the lower is positive, so a switch is a minimum and a maximum.

#include <stdbool.h>

#include "firmware/crypto/backends/bitmanip/common/instructions.h"
#include "firmware/crypto/backends/software/hqc/element.h"

#define INLINE static inline __attribute__((always_inline))

enum {
  ADDRESS_BITS = HQC_NOISE_WEIGHT <= 128 ? 7 : 8,
  SLOTS = 1 << ADDRESS_BITS,
  LOW_STAGES = 4,  // As many as fit in the registers.
  HIGH_STAGES = ADDRESS_BITS - LOW_STAGES,
  PIECE_BITS = 24,
  SPANNED_WORDS = SLOTS * PIECE_BITS / 32,
};

// Runs the stages of `stages` address bits from `lowest` up, or down to it. Going up, each stage
// takes its bit from the bottom of the packet. Going down, it finds it at the top, and moves it to
// the bottom.
INLINE void route_group(uint32_t* slots, unsigned lowest, unsigned stages, bool upwards) {
  uint32_t packets[1 << LOW_STAGES];
#pragma GCC unroll 16
  for (size_t i = 0; i < 1U << stages; ++i) packets[i] = slots[i << lowest];
#pragma GCC unroll 4
  for (unsigned stage = 0; stage < stages; ++stage) {
    const size_t distance = (size_t)1 << (upwards ? stage : stages - 1 - stage);
#pragma GCC unroll 16
    for (size_t i = 0; i < 1U << stages; ++i) {
      if (i & distance) continue;
      const uint32_t a = rotate_left(packets[i], upwards ? 31 : 0);
      const uint32_t b = rotate_left(packets[i + distance], upwards ? 31 : 0);
      packets[i] = rotate_left(signed_max(a, b), upwards ? 0 : 1);
      packets[i + distance] = rotate_left(signed_min(a, b), upwards ? 0 : 1);
    }
  }
#pragma GCC unroll 16
  for (size_t i = 0; i < 1U << stages; ++i) slots[i << lowest] = packets[i];
}

// Moves each packet to the address in its lowest bits, which end up as its highest.
static void concentrate(uint32_t slots[SLOTS]) {
  for (size_t i = 0; i < SLOTS; i += 1 << LOW_STAGES) route_group(slots + i, 0, LOW_STAGES, true);
  for (size_t i = 0; i < 1 << LOW_STAGES; ++i)
    route_group(slots + i, LOW_STAGES, HIGH_STAGES, true);
}

// Moves each packet to the address in its highest bits, which end up as its lowest.
static void distribute(uint32_t slots[SLOTS]) {
  for (size_t i = 0; i < 1 << LOW_STAGES; ++i)
    route_group(slots + i, LOW_STAGES, HIGH_STAGES, false);
  for (size_t i = 0; i < SLOTS; i += 1 << LOW_STAGES) route_group(slots + i, 0, LOW_STAGES, false);
}

static inline uint32_t piece_of(uint32_t position) {
  return (position >> 3) * 0xaaab >> 17;  // Divides by 24, which a compiler might do with `divu`.
}

// Lists the pieces that are not zero, in order. Each gets the address of its slot in a span of
// SLOTS pieces, and `spans` says which span that is. Both lists go through the same switches.
static void list_pieces(uint32_t packets[SLOTS], uint32_t spans[SLOTS],
                        const struct hqc_sparse* term) {
  const size_t weight = term->weight;
  memcpy(spans, term->positions, weight * sizeof *spans);
  hqc_sort(spans, weight);
  spans[weight] = HQC_N + PIECE_BITS;

  uint32_t piece = 0;
  uint32_t rank = 0;
  uint32_t next = piece_of(spans[0]);
  for (size_t i = 0; i < weight; ++i) {
    const uint32_t index = next;
    next = piece_of(spans[i + 1]);
    const uint32_t complete = mask_if_negative(index - next);
    piece |= (uint32_t)SLOTS << (spans[i] - index * PIECE_BITS) % 32;
    packets[i] = (piece | rank) & complete;
    spans[i] = ((index + SLOTS) << ADDRESS_BITS | rank) & complete;  // Counts spans from 1.
    piece &= ~complete;
    rank -= complete;
  }
  memset(packets + weight, 0, (SLOTS - weight) * sizeof *packets);
  memset(spans + weight, 0, (SLOTS - weight) * sizeof *spans);
  concentrate(packets);
  concentrate(spans);

#pragma GCC unroll 4
  for (size_t i = 0; i < HQC_NOISE_WEIGHT; ++i) {
    packets[i] = (packets[i] & UINT32_MAX >> ADDRESS_BITS) | spans[i] << (32 - ADDRESS_BITS);
    spans[i] = spans[i] >> ADDRESS_BITS & 0xff;
  }
}

// Four pieces make three words. The last of a span's words may be fewer.
INLINE void add_words(any_word* sum, const uint32_t slots[4], size_t count) {
#pragma GCC unroll 3
  for (size_t i = 0; i < count; ++i) {
    const uint32_t low = slots[i] >> (ADDRESS_BITS + 8 * i);
    sum[i] ^= low | slots[i + 1] >> ADDRESS_BITS << (PIECE_BITS - 8 * i);
  }
}

void hqc_add_sparse(struct hqc_dense* sum, const struct hqc_sparse* term) {
  uint32_t packets[SLOTS];
  uint32_t spans[SLOTS];
  list_pieces(packets, spans, term);

  any_word* words = words_of(sum);
  const any_word* const end = words + ELEMENT_WORDS / 3 * 3;
  for (uint32_t span = 1;; ++span) {
    uint32_t slots[SLOTS];
#pragma GCC unroll 15
    for (size_t i = 0; i < HQC_NOISE_WEIGHT; ++i) {
      slots[i] = packets[i] & (unsigned_min(spans[i] ^ span, 1) - 1);
    }
    memset(slots + HQC_NOISE_WEIGHT, 0, (SLOTS - HQC_NOISE_WEIGHT) * sizeof *slots);
    distribute(slots);

    const uint32_t* slot = slots;
    const any_word* const stop = end - words < SPANNED_WORDS ? end : words + SPANNED_WORDS;
#pragma GCC unroll 2
    for (; words != stop; words += 3, slot += 4) add_words(words, slot, 3);
    if (slot != slots + SLOTS) {
      add_words(words, slot, ELEMENT_WORDS % 3);
      return;
    }
  }
}

// The layers are symmetric about the middle one, so the inverse only reads their control bits in
// the opposite order. Those may be misaligned, which the core allows.

#include "firmware/crypto/backends/software/mceliece/benes.h"

#include "firmware/crypto/backends/software/mceliece/bitsliced.h"
#include "firmware/crypto/words.h"

enum { WORDS = MCELIECE_Q / 32, LAYER_WORDS = WORDS / 2, LANE_BITS = 5 };

static inline void swap_where(uint32_t control, uint32_t* low, uint32_t* high) {
  const uint32_t change = (*low ^ *high) & control;
  *low ^= change;
  *high ^= change;
}

// The five layers at either end act within words. Exchanging lanes between a pair of words puts the
// two sides of each switch in one lane, and the switches in the order of their control bits.
static inline __attribute__((always_inline)) void run_narrow_layers(uint32_t* bits,
                                                                    const any_word* control,
                                                                    ptrdiff_t next, bool widening) {
  for (const uint32_t* end = bits + WORDS; bits != end; bits += 2, ++control) {
    uint32_t low = bits[0], high = bits[1];
    UNROLLED_FOR(i, LANE_BITS) {
      exchange_lanes(&low, &high, LANE_BITS - 1 - i);
      if (!widening) swap_where(control[i * next], &low, &high);
    }
    UNROLLED_FOR(i, LANE_BITS) {
      if (widening) swap_where(control[i * next], &low, &high);
      exchange_lanes(&low, &high, i);
    }
    bits[0] = low;
    bits[1] = high;
  }
}

// Four words of switches, in blocks of `run` whose two sides are `distance` apart.
static inline __attribute__((always_inline)) void run_four(uint32_t* bits, const any_word* control,
                                                           int run, size_t distance) {
  uint32_t low[4], high[4];
  uint32_t* far = bits + distance;
  UNROLLED_FOR(i, 4) {
    low[i] = bits[i + i / run * run];
    high[i] = far[i + i / run * run];
    swap_where(control[i], &low[i], &high[i]);
  }
  UNROLLED_FOR(i, 4) {
    bits[i + i / run * run] = low[i];
    far[i + i / run * run] = high[i];
  }
}

static void run_wide_layer(uint32_t* bits, const any_word* control, size_t distance) {
  if (distance == 1) {
    for (size_t i = 0; i < LAYER_WORDS; i += 4) run_four(bits + 2 * i, control + i, 1, 1);
  } else if (distance == 2) {
    for (size_t i = 0; i < LAYER_WORDS; i += 4) run_four(bits + 2 * i, control + i, 2, 2);
  } else {
    for (size_t i = 0; i < LAYER_WORDS; i += 4) {
      run_four(bits + i + (i & (0 - distance)), control + i, 4, distance);
    }
  }
}

static void run_network(uint32_t* bits, const any_word* control, ptrdiff_t next) {
  run_narrow_layers(bits, control, next, true);
  int layer = LANE_BITS;
  for (; layer < MCELIECE_NETWORK_LAYERS - LANE_BITS; ++layer) {
    const int level = layer < MCELIECE_M ? layer : MCELIECE_NETWORK_LAYERS - 1 - layer;
    run_wide_layer(bits, control + layer * next, (size_t)1 << (level - LANE_BITS));
  }
  run_narrow_layers(bits, control + layer * next, next, false);
}

void benes_to_support_order(uint32_t bits[WORDS],
                            const uint8_t control_bits[MCELIECE_CONTROL_BYTES]) {
  run_network(bits, (const any_word*)control_bits, LAYER_WORDS);
}

void benes_to_field_order(uint32_t bits[WORDS],
                          const uint8_t control_bits[MCELIECE_CONTROL_BYTES]) {
  run_network(bits, (const any_word*)(control_bits + MCELIECE_CONTROL_BYTES) - LAYER_WORDS,
              -LAYER_WORDS);
}

// Two samples in a word. One addition compares both with an entry of the table, and leaves the
// answers in the lanes' top bits. The table rises, so the answers count the magnitude in unary, and
// bit b of the magnitude is the parity of every 2^b-th answer.

#include "firmware/crypto/backends/software/common/unaligned.h"
#include "firmware/crypto/frodo/hooks.h"

#define BOTH_LANES(value) ((value) * 0x00010001U)

static const uint16_t table[] = {FRODO_NOISE_TABLE};

enum { MAX_MAGNITUDE = sizeof table / sizeof *table, MAGNITUDE_BITS = 4 };

static inline uint32_t two_samples(uint32_t random) {
  const uint32_t tops = BOTH_LANES(0x8000);
  const uint32_t uniform = random >> 1 & ~tops;
  uint32_t parities = 0;
  uint32_t magnitudes = 0;
#pragma GCC unroll 4
  for (int bit = MAGNITUDE_BITS - 1; bit >= 0; --bit) {
#pragma GCC unroll 8
    for (int answer = 1 << bit; answer <= MAX_MAGNITUDE; answer += 2 << bit) {
      parities ^= uniform + BOTH_LANES(0x7fff - table[answer - 1]);
    }
    magnitudes |= (parities & tops) >> (15 - bit);
  }
  const uint32_t negated = magnitudes & (random & BOTH_LANES(1)) * 0xf;
  return ((tops | magnitudes) - 2 * negated) ^ tops;  // The top bits stop a borrow.
}

void frodo_shape_noise(uint16_t* entries, size_t count) {
  for (const uint16_t* end = entries + count; entries != end; entries += 4) {
    const uint32_t first = load_word(entries);
    const uint32_t second = load_word(entries + 2);
    store_word(entries, two_samples(first));
    store_word(entries + 2, two_samples(second));
  }
}

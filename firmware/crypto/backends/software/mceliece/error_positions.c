#include "firmware/crypto/backends/software/mceliece/bitsliced.h"
#include "firmware/crypto/mceliece/hooks.h"
#include "firmware/crypto/words.h"

enum { T = MCELIECE_T, HALF = (T + 1) / 2, BATCH = 16 };

// Compares two pairs at once: taking 1 from each half of their difference sets a top bit only if a
// half was zero.
uint32_t error_positions_repeat(const uint32_t positions[T]) {
  uint32_t pairs[HALF], borrows = 0;
  for (size_t i = 0; i < HALF; ++i) {
    const uint32_t low = positions[i], high = HALF + i < T ? positions[HALF + i] : MCELIECE_Q;
    const uint32_t pair = low | high << 16, swapped = high | low << 16;
    borrows |= (low ^ high) - 1;
    for (const uint32_t* other = pairs; other != pairs + i; ++other) {
      borrows |= ((*other ^ pair) - 0x00010001) | ((*other ^ swapped) - 0x00010001);
    }
    pairs[i] = pair;
  }
  return borrows & 0x80008000;
}

// Adding a position to its word and to all later ones takes only a comparison and a shift. The
// differences of neighbours then leave it in its own.
static inline __attribute__((always_inline)) void add_batch(uint32_t* sums,
                                                            const uint32_t* positions, int count) {
  uint32_t batch[BATCH];
  UNROLLED_FOR(i, count) batch[i] = positions[i];
  for (uint32_t limit = 32; limit <= 32 * ERROR_WORDS; limit += 32, ++sums) {
    uint32_t sum = *sums;
    UNROLLED_FOR(i, count) {
      uint32_t bit;
      __asm__("sltu %0, %2, %3\n sll %0, %0, %2\n xor %1, %1, %0"
              : "=&r"(bit), "+r"(sum)
              : "r"(batch[i]), "r"(limit));
    }
    *sums = sum;
  }
}

void error_positions_set(uint32_t error[ERROR_WORDS], const uint32_t positions[T]) {
  clear_words(error, ERROR_WORDS);
  for (size_t i = 0; i + BATCH <= T; i += BATCH) add_batch(error, positions + i, BATCH);
  if (T % BATCH != 0) add_batch(error, positions + T / BATCH * BATCH, T % BATCH);
  for (size_t w = ERROR_WORDS - 1; w > 0; --w) error[w] ^= error[w - 1];
}

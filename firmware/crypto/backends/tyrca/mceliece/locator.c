// Berlekamp-Massey on the R-Unit, whose first two instructions each give half of a carry-less
// product. A factor f that is used often is kept as the first 32 bits of the fraction f / p, where
// p is the field's polynomial. The low half of a product with that is the fractional part of
// a f / p, and the high half of its product with p is a f mod p.

#include <pqvp/tyrca.h>

#include "firmware/crypto/backends/software/mceliece/locator_steps.h"
#include "firmware/crypto/words.h"

enum {
  T = MCELIECE_T,
  BATCH = 8,
  TERMS = (T + BATCH - 1) / BATCH * BATCH,
};

// The words of z^64 / p. With p = z^m (1 + u), 1 / (1 + u) is (1 + u)(1 + u^2)(1 + u^4)...
static inline uint64_t reciprocal(void) {
  uint64_t series = 1ULL << (64 - MCELIECE_M);
#pragma GCC unroll 3
  for (int power = 1; power <= 4; power *= 2) {
    const uint64_t before = series;
#pragma GCC unroll 5
    for (int bit = 0; bit <= 4; ++bit) {
      if (FIELD_POLYNOMIAL >> bit & 1) series ^= before >> (MCELIECE_M - bit) * power;
    }
  }
  return series;
}

static inline uint32_t to_fraction(uint32_t a) {
  return tyrca_ring_low(a, (uint32_t)(reciprocal() >> 32)) ^
         tyrca_ring_high(a, (uint32_t)reciprocal());
}

static inline uint32_t from_fraction(uint32_t a) { return tyrca_ring_high(a, FIELD_POLYNOMIAL); }

static inline uint32_t scalar_multiply(uint32_t a, uint32_t b) {
  return from_fraction(to_fraction(tyrca_ring_low(a, b)));
}

static inline uint32_t scalar_square(uint32_t a) { return scalar_multiply(a, a); }

// Terms are kept from x^1 on. The correction is multiplied by x by starting a word earlier.
struct locator_search {
  uint32_t recurrence[TERMS];
  uint32_t correction[2 * T + TERMS];
  uint32_t fractions[2 * T + TERMS];  // The syndromes, last first, and then zeros.
};

static inline uint32_t take_step(struct locator_search* search, uint32_t step, uint32_t scale,
                                 uint32_t grows) {
  uint32_t* recurrence = search->recurrence;
  uint32_t* correction = search->correction + 2 * T - step;
  const uint32_t* fractions = search->fractions + 2 * T - 1 - step;
  const uint32_t* end = recurrence + (step < T ? step / BATCH * BATCH + BATCH : TERMS);
  const uint32_t factor = to_fraction(scale);
  uint32_t sum = step < 2 * T - 1 ? fractions[-1] : 0;
  correction[-1] = grows & 1;
  for (; recurrence != end; recurrence += BATCH, correction += BATCH, fractions += BATCH) {
#pragma GCC unroll 8
    for (int j = 0; j < BATCH; ++j) {
      const uint32_t old = recurrence[j], added = correction[j], fraction = fractions[j];
      const uint32_t term = old ^ from_fraction(tyrca_ring_low(added, factor));
      correction[j] = choose(grows, old, added);
      recurrence[j] = term;
      sum ^= tyrca_ring_low(term, fraction);
    }
  }
  return from_fraction(sum);
}

uint32_t mceliece_locator(gf locator[T], const gf syndromes[2 * T]) {
  struct locator_search search;
  clear_words((any_word*)&search, sizeof search / 4);
  search.correction[2 * T] = 1;
  for (size_t i = 0; i < 2 * T; ++i) search.fractions[2 * T - 1 - i] = to_fraction(syndromes[i]);
  const uint32_t length = take_all_steps(&search, syndromes[0]);
  for (size_t j = 0; j < T; ++j) locator[T - 1 - j] = (gf)search.recurrence[j];
  return length;
}

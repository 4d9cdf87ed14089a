// Berlekamp-Massey on bitsliced polynomials. Lane t - j holds the term x^j, for j from 1 to t.

#include "firmware/crypto/backends/software/mceliece/bitsliced.h"
#include "firmware/crypto/backends/software/mceliece/decode_field.h"
#include "firmware/crypto/backends/software/mceliece/locator_steps.h"
#include "firmware/crypto/backends/software/mceliece/unrolled.h"
#include "firmware/crypto/words.h"

enum { T = MCELIECE_T, WORDS = (T + 31) / 32, TOP_LANE = (T - 1) % 32 };

struct locator_search {
  sliced_gf recurrence[WORDS], correction[WORDS], products[WORDS];
  sliced_gf window[WORDS];  // The syndromes that the terms of the recurrence meet.
  const gf* syndromes;
};

// Multiplies a plane by x, and makes the low bit of `entering` its term x^1.
static inline void store_shifted(sliced_gf* out, int plane, const uint32_t words[WORDS],
                                 uint32_t entering) {
  UNROLLED_FOR(w, WORDS - 1) out[w][plane] = words[w] >> 1 | words[w + 1] << 31;
  out[WORDS - 1][plane] = words[WORDS - 1] >> 1 | entering << 31 >> (31 - TOP_LANE);
}

static inline uint32_t take_step(struct locator_search* search, uint32_t step, uint32_t scale,
                                 uint32_t grows) {
  // No term is past x^(step + 1), so the words before this one are still zero.
  const size_t first = step < T ? (T - 1 - step) / 32 : 0;
  sliced_gf* products = search->products;
  sliced_gf factor;
  sliced_fill(factor, scale);
  sliced_multiply_run(products + first, search->correction + first, &factor, 0, WORDS - first);

  const uint32_t syndrome = search->syndromes[step];
  UNROLLED_UNLESS_SMALL for (int k = 0; k < MCELIECE_M; ++k) {
    uint32_t kept[WORDS], window[WORDS];
    UNROLLED_FOR(w, WORDS) {
      const uint32_t recurrence = search->recurrence[w][k];
      kept[w] = choose(grows, recurrence, search->correction[w][k]);
      window[w] = search->window[w][k];
      search->recurrence[w][k] = recurrence ^ products[w][k];
    }
    store_shifted(search->correction, k, kept, k == 0 ? grows : 0);
    store_shifted(search->window, k, window, syndrome >> k);
  }
  if (step == 2 * T - 1) return 0;

  sliced_multiply_run(products + first, search->recurrence + first, search->window + first, 1,
                      WORDS - first);
  sliced_gf sum;
  UNROLLED_FOR(k, MCELIECE_M) {
    sum[k] = 0;
    UNROLLED_FOR(w, WORDS) sum[k] ^= products[w][k];
  }
  return search->syndromes[step + 1] ^ sliced_sum_of_lanes(sum);
}

uint32_t mceliece_locator(gf locator[T], const gf syndromes[2 * T]) {
  struct locator_search search;
  clear_words((any_word*)&search, sizeof search / 4);
  search.correction[WORDS - 1][0] = 1U << TOP_LANE;
  search.syndromes = syndromes;
  const uint32_t length = take_all_steps(&search, syndromes[0]);
  sliced_to_elements(locator, search.recurrence, T);
  return length;
}

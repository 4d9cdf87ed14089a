// Berlekamp-Massey on bit arrays. Lane t - j holds the term x^j, for j from 1 to t. The cache
// multiplies, adds and chooses, and the core shifts.

#include "firmware/crypto/backends/cache/mceliece/field_arrays.h"
#include "firmware/crypto/backends/software/mceliece/bitsliced.h"
#include "firmware/crypto/backends/software/mceliece/decode_field.h"
#include "firmware/crypto/backends/software/mceliece/locator_steps.h"
#include "firmware/crypto/words.h"

enum { M = MCELIECE_M, T = MCELIECE_T, WORDS = (T + 31) / 32, TOP_LANE = (T - 1) % 32 };

// WINDOW holds the syndromes that the terms of the recurrence meet.
enum array { RECURRENCE, CORRECTION, WINDOW, FACTOR, PRODUCTS, ARRAYS };

// A plane fits in the shortest line.
struct locator_search {
  uint8_t* arrays;
  size_t pitch;
  const gf* syndromes;
};

static inline any_word* plane_of(const struct locator_search* search, enum array array, size_t k) {
  return (any_word*)(search->arrays + (array * M + k) * search->pitch);
}

// Multiplies a plane by x, and makes the low bit of `entering` its term x^1.
static inline void shift_plane(any_word* plane, uint32_t entering) {
  uint32_t words[WORDS];
  UNROLLED_FOR(w, WORDS) words[w] = plane[w];
  UNROLLED_FOR(w, WORDS - 1) plane[w] = words[w] >> 1 | words[w + 1] << 31;
  plane[WORDS - 1] = words[WORDS - 1] >> 1 | entering << 31 >> (31 - TOP_LANE);
}

static inline uint32_t take_step(struct locator_search* search, uint32_t step, uint32_t scale,
                                 uint32_t grows) {
  // The barrier keeps the compiler from working out every plane's address once, and spilling them.
  const size_t pitch = value_barrier(search->pitch);
  const struct locator_search local = {search->arrays, pitch, search->syndromes};
  any_word* factor = plane_of(&local, FACTOR, 0);
  any_word* recurrence = plane_of(&local, RECURRENCE, 0);
  any_word* correction = plane_of(&local, CORRECTION, 0);
  any_word* window = plane_of(&local, WINDOW, 0);
  any_word* products = plane_of(&local, PRODUCTS, 0);
  any_word* mask = plane_of(&local, ARRAYS, 0);
  UNROLLED_FOR(k, M) cache_set((uint8_t*)factor + k * pitch, scale & 1U << k, 1);
  cache_array_gf_multiply(products, correction, factor, 1);

  const uint32_t syndrome = local.syndromes[step];
  cache_set(mask, grows, 1);
  UNROLLED_FOR(k, M) {
    const size_t at = k * pitch;
    any_word* old = (any_word*)((uint8_t*)recurrence + at);
    any_word* kept = (any_word*)((uint8_t*)correction + at);
    cache_xor(factor, old, kept, 1);
    cache_and(factor, factor, mask, 1);
    cache_xor(kept, kept, factor, 1);
    cache_xor(old, old, (uint8_t*)products + at, 1);
    shift_plane(kept, k == 0 ? grows : 0);
    shift_plane((any_word*)((uint8_t*)window + at), syndrome >> k);
  }
  if (step == 2 * T - 1) return 0;

  cache_array_gf_multiply(products, recurrence, window, 1);
  sliced_gf sum;
  UNROLLED_FOR(k, M) {
    const any_word* plane = (const any_word*)((uint8_t*)products + k * pitch);
    sum[k] = 0;
    UNROLLED_FOR(w, WORDS) sum[k] ^= plane[w];
  }
  return local.syndromes[step + 1] ^ sliced_sum_of_lanes(sum);
}

static uint32_t find_locator(uint8_t* workspace, gf locator[T], const gf syndromes[2 * T]) {
  const size_t pitch = plane_pitch(1);
  struct locator_search search = {workspace, pitch, syndromes};
  configure_field();
  for (size_t k = 0; k < FACTOR * M; ++k) cache_set(search.arrays + k * pitch, 0, 1);
  plane_of(&search, CORRECTION, 0)[WORDS - 1] = 1U << TOP_LANE;
  const uint32_t length = take_all_steps(&search, syndromes[0]);

  const gf* elements = (const gf*)plane_of(&search, ARRAYS, 0);
  cache_from_planes(plane_of(&search, ARRAYS, 0), plane_of(&search, RECURRENCE, 0), 1);
  copy_by_words((uint8_t*)locator, (const uint8_t*)elements, 2 * T);
  return length;
}

uint32_t mceliece_locator(gf locator[T], const gf syndromes[2 * T]) {
  uint32_t length;
  WITH_WORKSPACE(workspace, (ARRAYS * M + 16) * plane_pitch(1),
                 length = find_locator(workspace, locator, syndromes));
  return length;
}

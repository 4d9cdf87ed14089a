// Berlekamp-Massey with a 16-bit element for each term. A product goes through the bits of one
// factor: each makes a mask, under which the other factor is added.

#include "firmware/crypto/backends/software/mceliece/bitsliced.h"
#include "firmware/crypto/backends/software/mceliece/decode_field.h"
#include "firmware/crypto/backends/software/mceliece/locator_steps.h"
#include "firmware/crypto/backends/vector/common/length.h"
#include "firmware/crypto/words.h"

enum { T = MCELIECE_T };

// Terms are kept from x^1 on. The correction is multiplied by x by starting an element earlier.
struct locator_search {
  _Alignas(4) gf recurrence[T];
  gf correction[3 * T];
  gf reversed_syndromes[2 * T];
};

// Adds `scale` times v8 to v16.
static inline void add_multiple(uint32_t scale) {
  UNROLLED_FOR(k, MCELIECE_M) {
    PQVP_VECTOR_ASM(
        "vand.vx v24, v8, %0\n"
        "vmsne.vi v0, v24, 0\n"
        "vxor.vx v16, v16, %1, v0.t",
        "r"(1 << k), "r"(scale));
    scale = scale << 1 ^ (scale >> (MCELIECE_M - 1)) * value_barrier(FIELD_POLYNOMIAL);
  }
}

// Returns the inner product of v8 and v16, without reducing it.
static inline uint32_t inner_product(void) {
  uint32_t sum = 0;
  PQVP_VECTOR_ASM("vmv.s.x v1, %0", "r"(0));
  UNROLLED_FOR(k, MCELIECE_M) {
    const uint32_t plane = VECTOR_RESULT(
        "vand.vx v24, v8, %1\n"
        "vmsne.vi v0, v24, 0\n"
        "vredxor.vs v2, v16, v1, v0.t\n"
        "vmv.x.s %0, v2",
        "r"(1 << k));
    sum ^= plane << k;
  }
  return sum;
}

static inline uint32_t take_step(struct locator_search* search, uint32_t step, uint32_t scale,
                                 uint32_t grows) {
  gf* correction = search->correction + 2 * T - step;
  const gf* syndromes = search->reversed_syndromes + 2 * T - 1 - step;
  const size_t terms = step < T ? step + 1 : T;
  uint32_t sum = step < 2 * T - 1 ? syndromes[-1] : 0;
  correction[-1] = grows & 1;
  for (size_t first = 0, length; first < terms; first += length) {
    length = SET_VECTOR_LENGTH("e16, m8", terms - first);
    PQVP_VECTOR_ASM(
        "vle16.v v8, (%0)\n"
        "vle16.v v16, (%1)\n"
        "vxor.vv v24, v8, v16\n"
        "vand.vx v24, v24, %2\n"
        "vxor.vv v24, v24, v8\n"
        "vse16.v v24, (%0)",
        "r"(correction + first), "r"(search->recurrence + first), "r"(grows));
    add_multiple(scale);
    PQVP_VECTOR_ASM(
        "vse16.v v16, (%0)\n"
        "vle16.v v8, (%1)",
        "r"(search->recurrence + first), "r"(syndromes + first));
    sum ^= inner_product();
  }
  return scalar_reduce(sum);
}

uint32_t mceliece_locator(gf locator[T], const gf syndromes[2 * T]) {
  struct locator_search search;
  clear_words((any_word*)&search, sizeof search / 4);
  search.correction[2 * T] = 1;
  for (size_t i = 0; i < 2 * T; ++i) search.reversed_syndromes[2 * T - 1 - i] = syndromes[i];
  pqvp_vector_enable();
  const uint32_t length = take_all_steps(&search, syndromes[0]);
  for (size_t j = 0; j < T; ++j) locator[T - 1 - j] = search.recurrence[j];
  return length;
}

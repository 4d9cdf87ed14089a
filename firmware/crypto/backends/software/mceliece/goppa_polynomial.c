// F(y) is irreducible, so the minimal polynomial of beta is also that of the sequence of the
// constant terms of its powers, and Berlekamp-Massey finds it from 2t of them. Those come by baby
// and giant steps: term 16j + i is the linear form "constant term of beta^(16j) x" at x = beta^i.

#include "firmware/crypto/backends/software/mceliece/decode_field.h"
#include "firmware/crypto/backends/software/mceliece/decode_inverse.h"
#include "firmware/crypto/constant_time.h"
#include "firmware/crypto/mceliece/extension.h"
#include "firmware/crypto/mceliece/hooks.h"

enum { T = MCELIECE_T, BABY_STEPS = 16, TERMS = 2 * T };

// An element split as scalar_multiply splits it, once for all its products.
struct spaced {
  uint16_t parts[3];
};

static inline struct spaced space(uint32_t element) {
  return (struct spaced){{(uint16_t)(element & EVERY_THIRD_BIT),
                          (uint16_t)(element & (uint32_t)EVERY_THIRD_BIT << 1),
                          (uint16_t)(element & (uint32_t)EVERY_THIRD_BIT << 2)}};
}

static void space_all(struct spaced* spaced, const gf* elements, size_t count) {
  for (size_t i = 0; i < count; ++i) spaced[i] = space(elements[i]);
}

static inline void add_product(uint32_t sums[3], const struct spaced* a, const struct spaced* b) {
#pragma GCC unroll 9
  for (size_t i = 0; i < 9; ++i) {
    sums[(i / 3 + i) % 3] ^= (uint32_t)a->parts[i / 3] * b->parts[i % 3];
  }
}

static inline gf reduce_sums(const uint32_t sums[3]) {
  uint32_t value = 0;
#pragma GCC unroll 3
  for (unsigned i = 0; i < 3; ++i) value |= sums[i] & (uint32_t)EVERY_THIRD_BIT << i;
  return (gf)scalar_reduce(value);
}

static inline gf multiply(struct spaced a, struct spaced b) {
  uint32_t sums[3] = {0};
  add_product(sums, &a, &b);
  return reduce_sums(sums);
}

// The sum of a[i] b[i * direction].
static gf dot(const struct spaced* a, const struct spaced* b, ptrdiff_t direction, size_t count) {
  uint32_t sums[3] = {0};
#pragma GCC unroll 4
  for (size_t i = 0; i < count; ++i, b += direction) add_product(sums, a + i, b);
  return reduce_sums(sums);
}

static inline gf times_term(gf element, size_t term) {
  const gf coefficient = modulus_terms[term].coefficient;
  return coefficient == 1 ? element : (gf)scalar_multiply(element, coefficient);
}

// powers[i] from those before it. An even one is a square, which has no cross terms.
static void make_power(struct spaced powers[][T], size_t i) {
  gf wide[2 * T - 1];
  for (size_t k = 0; k < 2 * T - 1; ++k) {
    if (i % 2 == 0) {
      wide[k] = k % 2 == 0 ? multiply(powers[i / 2][k / 2], powers[i / 2][k / 2]) : 0;
    } else {
      const size_t first = k < T ? 0 : k - (T - 1);
      wide[k] = dot(powers[1] + first, powers[i - 1] + k - first, -1, k - 2 * first + 1);
    }
  }
  for (size_t k = 2 * T - 2; k >= T; --k) {
    for (size_t term = 0; term < MODULUS_TERM_COUNT; ++term) {
      wide[k - T + modulus_terms[term].exponent] ^= times_term(wide[k], term);
    }
  }
  space_all(powers[i], wide, T);
}

// From a linear form's values at y^0 to y^(t-1), makes those up to y^(2t-2).
static void extend_form(gf form[2 * T - 1]) {
  for (size_t k = T; k < 2 * T - 1; ++k) {
    form[k] = 0;
    for (size_t term = 0; term < MODULUS_TERM_COUNT; ++term) {
      form[k] ^= times_term(form[k - T + modulus_terms[term].exponent], term);
    }
  }
}

static void make_sequence(struct spaced sequence[TERMS], const gf beta[T]) {
  gf form[2 * T - 1] = {1};
  struct spaced powers[BABY_STEPS + 1][T];
  space_all(powers[0], form, T);
  space_all(powers[1], beta, T);
  for (size_t i = 2; i <= BABY_STEPS; ++i) make_power(powers, i);

  struct spaced spaced_form[2 * T - 1];
  for (size_t i = 0; i < TERMS; ++i) {
    if (i % BABY_STEPS == 0) {
      if (i != 0) {
        for (size_t k = 0; k < T; ++k) form[k] = dot(powers[BABY_STEPS], spaced_form + k, 1, T);
      }
      extend_form(form);
      space_all(spaced_form, form, 2 * T - 1);
    }
    sequence[i] = space(dot(powers[i % BABY_STEPS], spaced_form, 1, T));
  }
}

bool mceliece_goppa_polynomial(gf g[T + 1], const gf beta[T]) {
  struct spaced sequence[TERMS];
  make_sequence(sequence, beta);

  gf recurrence[T + 1] = {1};
  // The correction is multiplied by x in each step, by moving its start down.
  gf corrections[TERMS + T + 1] = {[TERMS] = 1};
  gf last_discrepancy = 1;
  uint32_t length = 0;
  for (size_t i = 0; i < TERMS; ++i) {
    gf* correction = corrections + TERMS - 1 - i;
    const size_t count = i < T ? i + 1 : T + 1;
    struct spaced spaced[T + 1];
    space_all(spaced, recurrence, count);
    const gf discrepancy = dot(spaced, sequence + i, -1, count);
    const uint32_t grows = mask_if_nonzero(discrepancy) & ~mask_if_less(i, 2 * length);
    const struct spaced scale =
        space(scalar_multiply(discrepancy, scalar_inverse(last_discrepancy)));
    for (size_t k = 0; k <= count && k <= T; ++k) {
      const gf before = recurrence[k];
      recurrence[k] ^= multiply(scale, space(correction[k]));
      correction[k] = (gf)choose(grows, before, correction[k]);
    }
    last_discrepancy = (gf)choose(grows, discrepancy, last_discrepancy);
    length = choose(grows, i + 1 - length, length);
  }
  for (size_t k = 0; k <= T; ++k) g[k] = recurrence[T - k];
  // Public: too low a degree discards the attempt, and the next has an unrelated seed.
  return declassify(mask_if_equal(length, T));
}

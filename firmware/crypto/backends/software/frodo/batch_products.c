// Four products in three multiplications.
//
// Samples are small, so a sum of 64 products of an entry and a sample fits in 26 bits. Three words
// hold three such sums, and a fourth is added to them at bits 26, 20 and 14. The first word then
// shows six bits of the fourth sum. Taking those out of the second word shows six more, and so on.

#include <stdbool.h>

#include "firmware/crypto/backends/software/frodo/multiply_add.h"
#include "firmware/crypto/frodo/hooks.h"

enum {
  SUM_BITS = 26,
  SPARE_BITS = 32 - SUM_BITS,
  MAX_TERMS = 64,
  WORDS = 3,
  SUMS = WORDS + 1,
  HALVES = FRODO_NBAR / SUMS,
  LINES = 4,  // Rows or columns of A that are taken together.
  MAX_SAMPLE = sizeof(uint16_t[]){FRODO_NOISE_TABLE} / sizeof(uint16_t),
};

_Static_assert((MAX_TERMS * MAX_SAMPLE << 15) < 1 << (SUM_BITS - 1), "a sum fits, with its sign");
_Static_assert((int)FRODO_BATCH_ROWS <= MAX_TERMS, "a batch is one sum");

struct quartet {
  uint32_t words[WORDS];
};

_Static_assert(sizeof(struct quartet[HALVES][FRODO_N]) <= FRODO_SCRATCH_WORDS * sizeof(uint32_t),
               "the scratch holds all of S");

// Combines `count` columns of one half of S, from `first` on.
static void combine_samples(struct quartet* samples, const struct frodo_wide* s, size_t half,
                            size_t first, size_t count) {
  const int16_t* rows = (const int16_t*)&s->entries[half * SUMS * FRODO_N + first];
  for (size_t j = 0; j < count; ++j) {
    const uint32_t fourth = (uint32_t)rows[WORDS * FRODO_N + j];
#pragma GCC unroll 3
    for (size_t w = 0; w < WORDS; ++w) {
      samples[j].words[w] = rows[w * FRODO_N + j] + (fourth << (SUM_BITS - w * SPARE_BITS));
    }
  }
}

static inline void add_separated(uint16_t* sums, size_t stride, const uint32_t words[WORDS]) {
  uint32_t separated[SUMS] = {0};
#pragma GCC unroll 3
  for (size_t w = 0; w < WORDS; ++w) {
    separated[w] = words[w] - (separated[WORDS] << (SUM_BITS - w * SPARE_BITS));
    separated[WORDS] += separated[w] >> SUM_BITS << w * SPARE_BITS;
  }
#pragma GCC unroll 4
  for (size_t k = 0; k < SUMS; ++k) separated[k] += sums[k * stride];
#pragma GCC unroll 4
  for (size_t k = 0; k < SUMS; ++k) sums[k * stride] = (uint16_t)separated[k];
}

// Adds to 4 x 4 sums. The lines are rows of A and the sums are in a tall matrix, or else they are
// columns and the sums are in a wide one.
static inline __attribute__((always_inline)) void add_tile(uint16_t* sums, const uint16_t* a,
                                                           const struct quartet* factors,
                                                           size_t terms, bool by_rows) {
  uint32_t words[LINES][WORDS];
  const int16_t* lines[LINES];
#pragma GCC unroll 4
  for (size_t i = 0; i < LINES; ++i) {
    lines[i] = step_pointer(a, i * FRODO_N * sizeof *a);
    words[i][0] = words[i][1] = words[i][2] = 1 << (SUM_BITS - 1);  // Keeps the sums positive.
  }
  const struct quartet* const end = factors + terms;
  do {
#pragma GCC unroll 16
    for (size_t t = 0; t < FRODO_BATCH_STEP; ++t) {
      const struct quartet factor = factors[t];
      uint32_t entries[LINES];
#pragma GCC unroll 4
      for (size_t i = 0; i < LINES; ++i)
        entries[i] = (uint32_t)(by_rows ? lines[i][t] : lines[0][i]);
      if (!by_rows) lines[0] = step_pointer(lines[0], FRODO_N * sizeof *a);
#pragma GCC unroll 12
      for (size_t n = 0; n < LINES * WORDS; ++n) {
        uint32_t* word = &words[n / WORDS][n % WORDS];
        *word = multiply_add(*word, entries[n / WORDS], factor.words[n % WORDS]);
      }
    }
#pragma GCC unroll 4
    for (size_t i = 0; i < LINES; ++i) {
      if (by_rows) lines[i] = step_pointer(lines[i], FRODO_BATCH_STEP * sizeof *a);
    }
    factors = step_pointer(factors, FRODO_BATCH_STEP * sizeof *factors);
  } while (factors != end);
#pragma GCC unroll 4
  for (size_t i = 0; i < LINES; ++i) {
    add_separated(sums + (by_rows ? i * FRODO_NBAR : i), by_rows ? 1 : FRODO_N, words[i]);
  }
}

void frodo_add_batch_times_s(struct frodo_tall* sum, const struct frodo_batch* batch,
                             const struct frodo_wide* s_transposed) {
  struct quartet(*samples)[FRODO_N] = batch->scratch;
  if (batch->first == 0) {
    for (size_t half = 0; half < HALVES; ++half)
      combine_samples(samples[half], s_transposed, half, 0, FRODO_N);
  }
  for (size_t i = 0; i < batch->count; i += LINES) {
    for (size_t half = 0; half < HALVES; ++half) {
      uint16_t* sums = &sum->entries[(batch->first + i) * FRODO_NBAR + half * SUMS];
      for (size_t j = 0; j < FRODO_N; j += MAX_TERMS) {
        const size_t terms = FRODO_N - j < MAX_TERMS ? FRODO_N - j : MAX_TERMS;
        add_tile(sums, &batch->rows[i][j], &samples[half][j], terms, true);
      }
    }
  }
}

void frodo_add_s_times_batch(struct frodo_wide* sum, const struct frodo_wide* s,
                             const struct frodo_batch* batch) {
  for (size_t half = 0; half < HALVES; ++half) {
    struct quartet samples[FRODO_BATCH_ROWS];
    combine_samples(samples, s, half, batch->first, batch->count);
    for (size_t j = 0; j < FRODO_N; j += LINES) {
      add_tile(&sum->entries[half * SUMS * FRODO_N + j], &batch->rows[0][j], samples, batch->count,
               false);
    }
  }
}

#pragma once

// The steps of Berlekamp-Massey, for a file that defines how the polynomials are kept. Terms past
// x^t are dropped: they matter only once the length has passed t, and it never shrinks.

#include "firmware/crypto/backends/software/mceliece/decode_inverse.h"
#include "firmware/crypto/constant_time.h"
#include "firmware/crypto/mceliece/hooks.h"

// Starts with a recurrence of 1 and a correction of x.
struct locator_search;

// Adds `scale` times the correction to the recurrence. The correction becomes x times itself, or x
// times the old recurrence if the mask `grows` is set. Returns the discrepancy of the next step,
// which is not used after the last.
static inline uint32_t take_step(struct locator_search* search, uint32_t step, uint32_t scale,
                                 uint32_t grows);

// The length never grows in two steps running, so one inversion serves each pair of steps.
static inline uint32_t take_all_steps(struct locator_search* search, uint32_t discrepancy) {
  uint32_t length = 0, inverse = 1, grew = 0, previous = 0;
  for (uint32_t step = 0; step < 2 * MCELIECE_T; ++step) {
    const uint32_t grows = mask_if_negative((0 - discrepancy) & ~(step - 2 * length));
    uint32_t factor = inverse;
    if (step % 2 == 1) {
      const uint32_t fresh = scalar_inverse(choose(grew, previous, discrepancy));
      factor = choose(grew, fresh, inverse);
      inverse = choose(grew | grows, fresh, inverse);
    }
    length = choose(grows, step + 1 - length, length);
    grew = grows;
    previous = discrepancy;
    discrepancy = take_step(search, step, scalar_multiply(discrepancy, factor), grows);
  }
  return length;
}

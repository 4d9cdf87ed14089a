#pragma once

// A sparse factor as steps of Horner's rule: sum = sum X^(32 words) + bit * element.
//
// The gaps between sorted positions add up to less than n. Public stops at every `reach` words,
// which add nothing, therefore keep each gap within `reach` for few extra steps, and a step needs
// only a short shifter where a rotation by a whole position would need a long one.

#include "firmware/crypto/backends/software/hqc/element.h"

struct horner_step {
  uint32_t words;     // From 0 to the reach.
  uint32_t bit;       // 2^exponent, or 0 at a stop.
  uint32_t exponent;  // 0 at a stop.
};

enum {
  HORNER_LEAST_REACH = 16,
  HORNER_MOST_STEPS = HQC_NOISE_WEIGHT + ELEMENT_WORDS / HORNER_LEAST_REACH + 1,
};

// Returns the number of steps, which depends only on the weight and the reach.
size_t hqc_plan_horner(struct horner_step steps[HORNER_MOST_STEPS], const struct hqc_sparse* factor,
                       size_t reach);

// The outer code, with a polynomial's terms or its points of evaluation in bitsliced lanes.

#include <string.h>

#include "firmware/crypto/backends/software/hqc/lanes.h"
#include "firmware/crypto/constant_time.h"
#include "firmware/crypto/hqc/hooks.h"

enum {
  CHECKS = HQC_RS_BYTES - HQC_MESSAGE_BYTES,
  CORRECTABLE = CHECKS / 2,
  GROUPS = (CHECKS + LANES - 1) / LANES,
};

_Static_assert(CORRECTABLE + 1 <= LANES && HQC_MESSAGE_BYTES + 0 <= LANES,
               "The locator and the message each fit one group of lanes");

static const struct lanes zero;

// Moves every element up a lane, and puts `byte` in the first.
static inline void shift_in(struct lanes* terms, uint32_t byte) {
#pragma GCC unroll 8
  for (unsigned b = 0; b < PLANES; ++b) terms->planes[b] = terms->planes[b] << 1 | (byte >> b & 1);
}

void hqc_reed_solomon_encode(uint8_t codeword[HQC_RS_BYTES],
                             const uint8_t message[HQC_MESSAGE_BYTES]) {
  static const uint8_t coefficients[GROUPS * LANES + 1] = {HQC_GENERATOR};
  struct lanes generator[GROUPS];
  struct lanes remainder[GROUPS];
  for (size_t g = 0; g < GROUPS; ++g) {
    hqc_lanes_from_bytes(&generator[g], coefficients + g * LANES, LANES);
    remainder[g] = zero;
  }
  for (size_t i = HQC_MESSAGE_BYTES; i-- > 0;) {
    const uint32_t quotient = message[i] ^ hqc_lane(&remainder[GROUPS - 1], (CHECKS - 1) % LANES);
    for (size_t g = GROUPS; g-- > 0;) {
      shift_in(&remainder[g], g > 0 ? hqc_lane(&remainder[g - 1], LANES - 1) : 0);
      hqc_lanes_scale_add(&remainder[g], &generator[g], quotient, &remainder[g]);
    }
  }
  for (size_t i = 0; i < CHECKS; ++i) codeword[i] = hqc_lane(&remainder[i / LANES], i % LANES);
  memcpy(codeword + CHECKS, message, HQC_MESSAGE_BYTES);
}

static void evaluate(struct lanes* values, const uint8_t* terms, size_t count,
                     const struct lanes* points) {
  *values = zero;
  while (count-- > 0) hqc_lanes_multiply_add(values, values, points, terms[count]);
}

static void find_syndromes(uint8_t syndromes[CHECKS], const uint8_t received[HQC_RS_BYTES]) {
  struct lanes values[GROUPS];
  for (uint32_t g = 0; g < GROUPS; ++g) {
    struct lanes roots;
    hqc_lanes_of_powers(&roots, 1 + g * LANES, false);
    evaluate(&values[g], received, HQC_RS_BYTES, &roots);
  }
  for (size_t i = 0; i < CHECKS; ++i) syndromes[i] = hqc_lane(&values[i / LANES], i % LANES);
}

// Returns the next term of the locator times the syndromes. `window` holds the earlier syndromes.
static uint8_t next_term(const struct lanes* locator, struct lanes* window, uint8_t syndrome) {
  struct lanes products;
  shift_in(window, syndrome);
  hqc_lanes_multiply_add(&products, locator, window, 0);
  return hqc_lanes_sum(&products);
}

// Berlekamp-Massey without inverses, which gives a multiple of the locator.
static void find_locator(struct lanes* locator, const uint8_t syndromes[CHECKS]) {
  struct lanes window = zero;
  struct lanes earlier = {{1}};
  uint32_t earlier_discrepancy = 1;
  uint32_t length = 0;
  *locator = earlier;
  for (uint32_t i = 0; i < CHECKS; ++i) {
    const uint32_t discrepancy = next_term(locator, &window, syndromes[i]);
    const uint32_t grows = mask_if_nonzero(discrepancy) & mask_if_negative(2 * length - i - 1);
    struct lanes change;
    shift_in(&earlier, 0);
    hqc_lanes_scale_add(&change, &earlier, discrepancy, &zero);
#pragma GCC unroll 8
    for (unsigned b = 0; b < PLANES; ++b) {
      earlier.planes[b] = choose(grows, locator->planes[b], earlier.planes[b]);
    }
    hqc_lanes_scale_add(locator, locator, earlier_discrepancy, &change);
    earlier_discrepancy = choose(grows, discrepancy, earlier_discrepancy);
    length = choose(grows, i + 1 - length, length);
  }
}

// Multiplies by divisor^254, which is divisor^2 divisor^4 ... divisor^128.
static void divide(struct lanes* dividend, struct lanes divisor) {
  for (unsigned i = 1; i < PLANES; ++i) {
    hqc_lanes_multiply_add(&divisor, &divisor, &divisor, 0);
    hqc_lanes_multiply_add(dividend, dividend, &divisor, 0);
  }
}

// Forney's formula, at the message's bytes only. The locator's odd terms give its derivative.
static void find_errors(struct lanes* errors, const struct lanes* locator,
                        const uint8_t syndromes[CHECKS]) {
  struct lanes window = zero;
  uint8_t evaluator[CORRECTABLE];
  uint8_t by_parity[2][CORRECTABLE / 2 + 1];
  for (size_t i = 0; i < CORRECTABLE; ++i) evaluator[i] = next_term(locator, &window, syndromes[i]);
  for (size_t i = 0; i <= CORRECTABLE; ++i) by_parity[i % 2][i / 2] = hqc_lane(locator, i);

  struct lanes points;
  struct lanes squares;
  struct lanes even;
  struct lanes slope;
  struct lanes odd;
  hqc_lanes_of_powers(&points, CHECKS, true);
  hqc_lanes_multiply_add(&squares, &points, &points, 0);
  evaluate(&even, by_parity[0], CORRECTABLE / 2 + 1, &squares);
  evaluate(&slope, by_parity[1], (CORRECTABLE + 1) / 2, &squares);
  hqc_lanes_multiply_add(&odd, &slope, &points, 0);
  evaluate(errors, evaluator, CORRECTABLE, &points);
  divide(errors, slope);

  uint32_t intact = 0;
  for (unsigned b = 0; b < PLANES; ++b) intact |= even.planes[b] ^ odd.planes[b];
  for (unsigned b = 0; b < PLANES; ++b) errors->planes[b] &= ~intact;
}

void hqc_reed_solomon_decode(uint8_t message[HQC_MESSAGE_BYTES],
                             const uint8_t received[HQC_RS_BYTES]) {
  uint8_t syndromes[CHECKS];
  struct lanes locator;
  struct lanes errors;
  find_syndromes(syndromes, received);
  find_locator(&locator, syndromes);
  find_errors(&errors, &locator, syndromes);
  for (size_t i = 0; i < HQC_MESSAGE_BYTES; ++i) {
    message[i] = received[CHECKS + i] ^ hqc_lane(&errors, i);
  }
}

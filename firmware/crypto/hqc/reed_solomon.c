#include <string.h>

#include "firmware/crypto/constant_time.h"
#include "firmware/crypto/hqc/gf256.h"
#include "firmware/crypto/hqc/hooks.h"

enum { PARITY_BYTES = HQC_RS_BYTES - HQC_MESSAGE_BYTES, DELTA = PARITY_BYTES / 2 };

void hqc_reed_solomon_encode(uint8_t codeword[HQC_RS_BYTES],
                             const uint8_t message[HQC_MESSAGE_BYTES]) {
  static const uint8_t generator[PARITY_BYTES + 1] = {HQC_GENERATOR};
  // Long division by the generator leaves the remainder in the parity bytes.
  memset(codeword, 0, PARITY_BYTES);
  for (size_t i = HQC_MESSAGE_BYTES; i-- > 0;) {
    const uint8_t quotient = message[i] ^ codeword[PARITY_BYTES - 1];
    for (size_t j = PARITY_BYTES - 1; j > 0; --j) {
      codeword[j] = codeword[j - 1] ^ gf256_multiply(quotient, generator[j]);
    }
    codeword[0] = gf256_multiply(quotient, generator[0]);
  }
  memcpy(codeword + PARITY_BYTES, message, HQC_MESSAGE_BYTES);
}

static void find_syndromes(uint8_t syndromes[PARITY_BYTES], const uint8_t received[HQC_RS_BYTES]) {
  uint8_t point = 1;
  for (size_t i = 0; i < PARITY_BYTES; ++i) {
    point = gf256_multiply(point, GF256_Z);
    syndromes[i] = gf256_evaluate(received, HQC_RS_BYTES, point);
  }
}

// The coefficient of Y^degree in the product of the two polynomials.
static uint8_t product_term(const uint8_t locator[DELTA + 1], const uint8_t syndromes[PARITY_BYTES],
                            size_t degree) {
  uint8_t term = 0;
  for (size_t j = 0; j <= degree && j <= DELTA; ++j) {
    term ^= gf256_multiply(locator[j], syndromes[degree - j]);
  }
  return term;
}

// Berlekamp-Massey. Terms past Y^delta are dropped: they arise only with too many errors.
static void find_locator(uint8_t locator[DELTA + 1], const uint8_t syndromes[PARITY_BYTES]) {
  uint8_t correction[DELTA + 1] = {0, 1};
  uint8_t correction_discrepancy = 1;
  uint32_t length = 0;
  memset(locator, 0, DELTA + 1);
  locator[0] = 1;

  for (uint32_t i = 0; i < PARITY_BYTES; ++i) {
    const uint8_t discrepancy = product_term(locator, syndromes, i);
    const uint8_t scale = gf256_multiply(discrepancy, gf256_inverse(correction_discrepancy));
    const uint32_t grows = mask_if_nonzero(discrepancy) & ~mask_if_less(i, 2 * length);

    uint8_t shifted_in = 0;
    for (size_t j = 0; j <= DELTA; ++j) {
      const uint8_t kept = (uint8_t)choose(grows, locator[j], correction[j]);
      locator[j] ^= gf256_multiply(scale, correction[j]);
      correction[j] = shifted_in;
      shifted_in = kept;
    }
    correction_discrepancy = (uint8_t)choose(grows, discrepancy, correction_discrepancy);
    length = choose(grows, i + 1 - length, length);
  }
}

// Forney: byte j is wrong where the locator vanishes at z^-j, by evaluator / derivative there.
static void correct(uint8_t word[HQC_RS_BYTES], const uint8_t locator[DELTA + 1],
                    const uint8_t syndromes[PARITY_BYTES]) {
  uint8_t evaluator[DELTA];
  uint8_t derivative[DELTA];
  for (size_t i = 0; i < DELTA; ++i) {
    evaluator[i] = product_term(locator, syndromes, i);
    derivative[i] = i % 2 == 0 ? locator[i + 1] : 0;
  }

  const uint8_t z_inverse = gf256_inverse(GF256_Z);
  uint8_t point = 1;
  for (size_t j = 0; j < HQC_RS_BYTES; ++j) {
    const uint8_t is_wrong = (uint8_t)mask_if_zero(gf256_evaluate(locator, DELTA + 1, point));
    const uint8_t slope = gf256_evaluate(derivative, DELTA, point);
    word[j] ^=
        is_wrong & gf256_multiply(gf256_evaluate(evaluator, DELTA, point), gf256_inverse(slope));
    point = gf256_multiply(point, z_inverse);
  }
}

void hqc_reed_solomon_decode(uint8_t message[HQC_MESSAGE_BYTES],
                             const uint8_t received[HQC_RS_BYTES]) {
  uint8_t syndromes[PARITY_BYTES];
  uint8_t locator[DELTA + 1];
  uint8_t word[HQC_RS_BYTES];
  find_syndromes(syndromes, received);
  find_locator(locator, syndromes);
  memcpy(word, received, sizeof word);
  correct(word, locator, syndromes);
  memcpy(message, word + PARITY_BYTES, HQC_MESSAGE_BYTES);
}

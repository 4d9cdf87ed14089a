#include <string.h>

#include "firmware/crypto/constant_time.h"
#include "firmware/crypto/mceliece/field.h"
#include "firmware/crypto/mceliece/hooks.h"
#include "firmware/crypto/random.h"

// Where n = q, no candidate is out of range and none are drawn to spare.
enum { CANDIDATES = MCELIECE_Q - MCELIECE_N == 0 ? MCELIECE_T : 2 * MCELIECE_T };

static bool pick_positions(uint16_t positions[MCELIECE_T], const uint8_t random[2 * CANDIDATES]) {
  size_t picked = 0;
  for (size_t i = 0; i < CANDIDATES && picked < MCELIECE_T; ++i) {
    const uint16_t candidate = gf_load(random + 2 * i);
    // Public: which candidates are out of range says nothing about the values of the others.
    if (declassify(mask_if_less(candidate, MCELIECE_N))) positions[picked++] = candidate;
  }
  if (picked < MCELIECE_T) return false;

  uint32_t repeated = 0;
  for (size_t i = 1; i < MCELIECE_T; ++i) {
    for (size_t j = 0; j < i; ++j) repeated |= mask_if_equal(positions[i], positions[j]);
  }
  // Public: a repeat discards every candidate of this try.
  return !declassify(repeated);
}

static void set_positions(uint8_t* error, const uint16_t positions[MCELIECE_T]) {
  uint8_t bits[MCELIECE_T];
  for (size_t j = 0; j < MCELIECE_T; ++j) bits[j] = (uint8_t)(1U << positions[j] % 8);

  for (uint32_t i = 0; i < MCELIECE_VECTOR_BYTES; ++i) {
    uint32_t byte = 0;
    for (size_t j = 0; j < MCELIECE_T; ++j) byte |= bits[j] & mask_if_equal(i, positions[j] / 8);
    error[i] = (uint8_t)byte;
  }
}

void mceliece_random_error(uint8_t error[MCELIECE_VECTOR_BYTES]) {
  for (bool found = false; !found;) {
    uint8_t random[2 * CANDIDATES];
    if (!draw_random(random, sizeof random)) {
      memset(error, 0, MCELIECE_VECTOR_BYTES);
      return;
    }

    PQVP_REGION_BEGIN("gen_e");
    uint16_t positions[MCELIECE_T];
    found = pick_positions(positions, random);
    if (found) set_positions(error, positions);
    PQVP_REGION_END();
  }
}

#include "firmware/crypto/mceliece/field.h"
#include "firmware/crypto/mceliece/hooks.h"
#include "firmware/crypto/random.h"
#include "firmware/crypto/words.h"

// Where n = q, no candidate is out of range and none are drawn to spare.
enum { DRAWN = MCELIECE_Q - MCELIECE_N == 0 ? MCELIECE_T : 2 * MCELIECE_T };

static bool try_candidates(uint8_t* error, const uint8_t random[2 * DRAWN]) {
  uint32_t positions[MCELIECE_T];
  uint32_t* next = positions;
  for (const uint8_t* end = random + 2 * DRAWN; next != positions + MCELIECE_T; random += 2) {
    if (random == end) return false;
    *next = gf_load(random);
    // Public: which candidates are out of range says nothing about the values of the others.
    next += declassify(*next < MCELIECE_N);
  }
  // Public: a repeat discards every candidate of this try.
  if (declassify(mask_if_nonzero(error_positions_repeat(positions)))) return false;

  uint32_t words[ERROR_WORDS];
  error_positions_set(words, positions);
  copy_by_words(error, (const uint8_t*)words, MCELIECE_VECTOR_BYTES);
  return true;
}

void mceliece_random_error(uint8_t error[MCELIECE_VECTOR_BYTES]) {
  uint8_t random[2 * DRAWN];
  bool found;
  do {
    if (!draw_random(random, sizeof random)) {
      memset(error, 0, MCELIECE_VECTOR_BYTES);
      return;
    }
    PQVP_REGION_BEGIN("gen_e");
    found = try_candidates(error, random);
    PQVP_REGION_END();
  } while (!found);
}

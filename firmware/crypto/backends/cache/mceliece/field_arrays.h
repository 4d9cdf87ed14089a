#pragma once

// Elements of GF(2^m) in bit arrays.

#include "firmware/crypto/backends/cache/mceliece/workspace.h"
#include "firmware/crypto/mceliece/field.h"

struct array_shape {
  size_t lines;  // The length of one plane.
  size_t pitch;
};

// Returns the shape of an array of at least this many elements.
static inline struct array_shape shape_for(size_t elements) {
  const size_t lines = (elements - 1) / (8 * cache_line_bytes()) + 1;
  return (struct array_shape){lines, plane_pitch(lines * cache_line_bytes())};
}

static inline void configure_field(void) {
  cache_array_configure(MCELIECE_M, MCELIECE_M == 12 ? 0x09 : 0x1b);
}

// These need configure_field. `spare` is as many arrays as it says, and no operands may overlap.

// The polynomial is monic, of degree t.
void array_evaluate(uint8_t* values, const gf coefficients[MCELIECE_T], const uint8_t* points,
                    uint8_t* one_spare, struct array_shape shape);

// Works in place. 0 gives 0.
void array_invert(uint8_t* values, uint8_t* two_spare, struct array_shape shape);

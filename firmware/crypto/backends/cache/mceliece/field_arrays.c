#include "firmware/crypto/backends/cache/mceliece/field_arrays.h"

#include "firmware/crypto/backends/software/mceliece/bitsliced.h"

// Horner's rule. Adding a coefficient's bit flips a plane or leaves it.
CACHE_INLINE void evaluate(uint8_t* values, const gf coefficients[MCELIECE_T],
                           const uint8_t* points, uint8_t* spare, size_t pitch, size_t lines) {
  const uint8_t* product = points;
  for (size_t i = MCELIECE_T; i-- > 0; product = spare) {
    const uint32_t coefficient = coefficients[i];
    UNROLLED_FOR(bit, MCELIECE_M) {
      uint8_t* plane = values + bit * pitch;
      cache_set(plane, coefficient & 1U << bit, lines);
      cache_xor(plane, plane, product + bit * pitch, lines);
    }
    if (i > 0) cache_array_gf_multiply(spare, values, points, lines);
  }
}

void array_evaluate(uint8_t* values, const gf coefficients[MCELIECE_T], const uint8_t* points,
                    uint8_t* one_spare, struct array_shape shape) {
  if (shape.lines == STRIP_BYTES / TUNED_LINE_BYTES) {
    evaluate(values, coefficients, points, one_spare, shape.pitch, STRIP_BYTES / TUNED_LINE_BYTES);
  } else {
    evaluate(values, coefficients, points, one_spare, shape.pitch, shape.lines);
  }
}

// The inverse is a^(2^m - 2), whose exponent is m - 1 ones and a zero.
void array_invert(uint8_t* values, uint8_t* two_spare, struct array_shape shape) {
  uint8_t* square = two_spare;
  uint8_t* power = two_spare + MCELIECE_M * shape.pitch;
  for (size_t ones = 1; ones < MCELIECE_M - 1; ++ones) {
    const uint8_t* previous = ones == 1 ? values : power;
    cache_array_gf_multiply(square, previous, previous, shape.lines);
    cache_array_gf_multiply(power, square, values, shape.lines);
  }
  cache_array_gf_multiply(values, power, power, shape.lines);
}

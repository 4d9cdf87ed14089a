#include "firmware/crypto/backends/cache/mceliece/field_arrays.h"

// Horner's rule.
void array_evaluate(uint8_t* values, const gf polynomial[MCELIECE_T + 1], const uint8_t* points,
                    uint8_t* one_spare, struct array_shape shape) {
  for (size_t i = MCELIECE_T + 1; i-- > 0;) {
    if (i < MCELIECE_T) cache_array_gf_multiply(one_spare, values, points, shape.lines);
    for (size_t bit = 0; bit < MCELIECE_M; ++bit) {
      uint8_t* plane = values + bit * shape.pitch;
      cache_set(plane, polynomial[i] >> bit & 1, shape.lines);
      if (i < MCELIECE_T) cache_xor(plane, plane, one_spare + bit * shape.pitch, shape.lines);
    }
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

// The minimal polynomial of beta is also that of the traces of its powers, and Berlekamp-Massey
// finds it from 2t of them. The trace of a square is the square of the trace, so only the odd
// powers are made, each by one product of bit arrays with the matrix of beta^2.

#include "firmware/crypto/backends/cache/mceliece/field_arrays.h"
#include "firmware/crypto/backends/software/common/byte_strings.h"
#include "firmware/crypto/backends/software/mceliece/bitsliced.h"
#include "firmware/crypto/backends/software/mceliece/decode_field.h"
#include "firmware/crypto/mceliece/extension.h"
#include "firmware/crypto/mceliece/hooks.h"
#include "firmware/crypto/words.h"

// The matrix is cut into square tiles, each a strip of halfwords. The cache copies and adds whole
// tiles, and the core does the same within one.
enum {
  T = MCELIECE_T,
  SIDE = 16,
  TILES = (T + SIDE - 1) / SIDE,  // The number along one edge of the matrix.
  PADDED = TILES * SIDE,
};

struct multiplier {
  struct array_shape shape;
  uint8_t* numbers;
  uint8_t* matrix;
  uint8_t* factors;
  uint8_t* products;
};

static uint8_t* tile_at(uint8_t* numbers, size_t down, size_t across) {
  return numbers + (down * TILES + across) * STRIP_BYTES;
}

static inline uint32_t times_term(uint32_t element, size_t term) {
  const gf coefficient = modulus_terms[term].coefficient;
  return coefficient == 1 ? element : scalar_multiply(element, coefficient);
}

// Row j is element * y^j. Moving a row's start down multiplies it by y.
static void set_matrix(const struct multiplier* multiplier, const gf element[PADDED]) {
  gf rows[T + PADDED];
  copy_string((uint8_t*)(rows + T), (const uint8_t*)element, 2 * PADDED);
  for (size_t j = 0; j < T; ++j) {
    gf* row = rows + T - j;
    for (size_t across = 0; across < TILES; ++across) {
      copy_string(tile_at(multiplier->numbers, j / SIDE, across) + j % SIDE * 2 * SIDE,
                  (const uint8_t*)(row + across * SIDE), 2 * SIDE);
    }
    *--row = 0;
    UNROLLED_FOR(term, MODULUS_TERM_COUNT) {
      row[modulus_terms[term].exponent] ^= (gf)times_term(row[T], term);
    }
  }
  cache_to_planes(multiplier->matrix, multiplier->numbers, multiplier->shape.lines);
}

// Multiplies in place. The padding is zero, and stays so.
CACHE_INLINE void multiply(const struct multiplier* multiplier, gf element[PADDED],
                           size_t line_bytes) {
  const size_t tile_lines = STRIP_BYTES / line_bytes;
  uint8_t* numbers = multiplier->numbers;
  for (size_t down = 0; down < TILES; ++down) {
    any_word* words = (any_word*)tile_at(numbers, down, 0);
    UNROLLED_FOR(j, SIDE) {
      const uint32_t twice = element[down * SIDE + j] * 0x10001U;
      UNROLLED_FOR(w, SIDE / 2) words[j * SIDE / 2 + w] = twice;
    }
    UNROLLED_FOR(i, TILES - 1) cache_copy(tile_at(numbers, down, i + 1), words, tile_lines);
  }
  cache_to_planes(multiplier->factors, numbers, multiplier->shape.lines);
  cache_array_gf_multiply(multiplier->products, multiplier->factors, multiplier->matrix,
                          multiplier->shape.lines);
  cache_from_planes(numbers, multiplier->products, multiplier->shape.lines);

  for (size_t across = 0; across < TILES; ++across) {
    any_word* words = (any_word*)tile_at(numbers, 0, across);
    UNROLLED_FOR(i, TILES - 1) cache_xor(words, words, tile_at(numbers, i + 1, across), tile_lines);
    for (size_t w = 0; w < SIDE / 2; ++w) {
      uint32_t sum = 0;
      UNROLLED_FOR(j, SIDE) sum ^= words[j * SIDE / 2 + w];
      store_word(element + across * SIDE + 2 * w, sum);
    }
  }
  for (size_t k = T; k < PADDED; ++k) element[k] = 0;
}

static void multiply_by_matrix(const struct multiplier* multiplier, gf element[PADDED]) {
  WITH_LINE_BYTES(multiply, multiplier, element);
}

// By Newton's identities, since F has only low terms: the trace of y^k, for 0 < k < t, is k times
// F's coefficient of y^(t - k).
static gf trace(const gf element[PADDED]) {
  uint32_t sum = T % 2 == 1 ? element[0] : 0;
  UNROLLED_FOR(term, MODULUS_TERM_COUNT) {
    const size_t k = T - modulus_terms[term].exponent;
    if (k < T && k % 2 == 1) sum ^= times_term(element[k], term);
  }
  return (gf)sum;
}

static void find_traces(uint8_t* workspace, gf traces[2 * T], const gf beta[T]) {
  struct multiplier multiplier = {.shape = shape_for(PADDED * PADDED)};
  const size_t array_bytes = MCELIECE_M * multiplier.shape.pitch;
  multiplier.numbers = workspace;
  multiplier.matrix = multiplier.numbers + 16 * multiplier.shape.pitch;
  multiplier.factors = multiplier.matrix + array_bytes;
  multiplier.products = multiplier.factors + array_bytes;
  configure_field();

  _Alignas(4) gf power[PADDED];
  _Alignas(4) gf square[PADDED];
  for (size_t k = 0; k < PADDED; ++k) power[k] = square[k] = k < T ? beta[k] : 0;
  set_matrix(&multiplier, power);
  multiply_by_matrix(&multiplier, square);
  set_matrix(&multiplier, square);

  for (size_t i = 0; i < T; ++i) {
    if (i > 0) multiply_by_matrix(&multiplier, power);
    traces[2 * i] = i == 0 ? T % 2 : (gf)scalar_square(traces[i]);
    traces[2 * i + 1] = trace(power);
  }
}

bool mceliece_goppa_polynomial(gf g[T + 1], const gf beta[T]) {
  gf traces[2 * T];
  WITH_WORKSPACE(workspace, (16 + 3 * MCELIECE_M) * shape_for(PADDED * PADDED).pitch,
                 find_traces(workspace, traces, beta));
  const uint32_t length = mceliece_locator(g, traces);
  g[T] = 1;
  // Public: too low a degree discards the attempt, and the next has an unrelated seed.
  return declassify(mask_if_equal(length, T));
}

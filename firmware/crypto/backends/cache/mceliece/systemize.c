// The planes of a bit array of field elements are rows of the parity-check matrix, so the cache
// fills m rows with each product.

#include <pqvp/hints.h>

#include "firmware/crypto/backends/cache/mceliece/elimination.h"
#include "firmware/crypto/backends/cache/mceliece/field_arrays.h"
#include "firmware/crypto/backends/software/common/byte_strings.h"
#include "firmware/crypto/mceliece/hooks.h"
#include "firmware/crypto/words.h"

enum { M = MCELIECE_M, ROW_BYTES = ROW_STRIPS * STRIP_BYTES };

// Rows lie end to end, but skip the sets of the stack and of the matrix's own fields. A cache too
// small for that still gives the right results, by its slow path.
static struct matrix* open_matrix(void) {
  const size_t period = workspace_period();
  const size_t head = sizeof(struct matrix) + PIVOT_BLOCK * plane_pitch(STRIP_BYTES);
  const bool skips = 2 * (head + WORKSPACE_STACK_BYTES) <= period;
  const size_t run = skips ? (period - head - WORKSPACE_STACK_BYTES) / ROW_BYTES : PADDED_ROWS;
  uint8_t* memory = workspace_open(head + (PADDED_ROWS - 1) / run * period + run * ROW_BYTES);

  struct matrix* matrix = (struct matrix*)memory;
  for (size_t first = 0; first < PADDED_ROWS; first += run, memory += period) {
    for (size_t i = 0; i < at_most(run, PADDED_ROWS - first); ++i) {
      matrix->rows[first + i] = memory + head + i * ROW_BYTES;
    }
  }
  return matrix;
}

// Rows i*m to i*m + m - 1 are the bits of support^i / g(support).
static void fill_strip(struct matrix* matrix, size_t strip, const uint16_t pi[MCELIECE_Q],
                       const gf g[MCELIECE_T + 1]) {
  const size_t lines = strip_lines(strip, cache_line_bytes());
  const struct array_shape shape = {lines, plane_pitch(lines * cache_line_bytes())};
  uint8_t* support = matrix->scratch;
  uint8_t* terms = support + M * shape.pitch;
  uint8_t* spare = terms + M * shape.pitch;
  configure_field();

  // The support is pi with its bits reversed.
  PQVP_REGION_BEGIN("roots");
  copy_string(spare, (const uint8_t*)(pi + strip * 8 * STRIP_BYTES),
              16 * lines * cache_line_bytes());
  cache_to_planes(terms, spare, lines);
  for (size_t bit = 0; bit < M; ++bit) {
    cache_copy(support + bit * shape.pitch, terms + (M - 1 - bit) * shape.pitch, lines);
  }
  array_evaluate(terms, g, support, spare, shape);
  PQVP_REGION_END();

  PQVP_REGION_BEGIN("inversion");
  array_invert(terms, spare, shape);
  PQVP_REGION_END();

  PQVP_REGION_BEGIN("filling");
  for (size_t i = 0; i < MCELIECE_T; ++i) {
    for (size_t bit = 0; bit < M; ++bit) {
      cache_copy(matrix->rows[i * M + bit] + strip * STRIP_BYTES, terms + bit * shape.pitch, lines);
    }
    uint8_t* next = spare;
    cache_array_gf_multiply(next, terms, support, lines);
    spare = terms;
    terms = next;
  }
  for (size_t row = MCELIECE_ROWS; row < PADDED_ROWS; ++row) {
    cache_set(matrix->rows[row] + strip * STRIP_BYTES, 0, lines);
  }
  PQVP_REGION_END();
}

static void copy_key_row(uint8_t* out, const uint8_t* row) {
  enum { SHIFT = MCELIECE_ROWS % 32, WORDS = MCELIECE_K / 32, LAST_BITS = MCELIECE_K % 32 };
  const any_word* words = (const any_word*)row + MCELIECE_ROWS / 32;
  if (SHIFT == 0) {
    copy_string(out, (const uint8_t*)words, MCELIECE_KEY_ROW_BYTES);
    return;
  }
  uint32_t low = words[0];
#pragma GCC unroll 13
  for (size_t i = 0; i < WORDS; ++i) {
    const uint32_t high = words[i + 1];
    store_word(out + 4 * i, low >> SHIFT | high << (32 - SHIFT) % 32);
    low = high;
  }
  _Static_assert(LAST_BITS <= 8 && SHIFT + LAST_BITS <= 32, "One byte of one word is left");
  out[4 * WORDS] = (uint8_t)(low >> SHIFT & ((1U << LAST_BITS) - 1));
}

bool mceliece_systemize(uint8_t public_key[MCELIECE_PUBLIC_KEY_BYTES],
                        struct mceliece_ordering* ordering, const gf g[MCELIECE_T + 1]) {
  struct matrix* matrix = open_matrix();
  for (size_t strip = 0; strip < ROW_STRIPS; ++strip) fill_strip(matrix, strip, ordering->pi, g);

  PQVP_REGION_BEGIN("gaussian");
  const bool systematic = make_systematic(matrix, ordering);
  PQVP_REGION_END();

  if (systematic) {
    PQVP_REGION_BEGIN("copy");
    for (size_t row = 0; row < MCELIECE_ROWS; ++row) {
      copy_key_row(public_key + row * MCELIECE_KEY_ROW_BYTES, matrix->rows[row]);
    }
    PQVP_REGION_END();
  }
  workspace_close();
  return systematic;
}

// The planes of a bit array of field elements are rows of the parity-check matrix, so the cache
// fills m rows with each product.

#include <pqvp/hints.h>

#include "firmware/crypto/backends/cache/mceliece/elimination.h"
#include "firmware/crypto/backends/cache/mceliece/field_arrays.h"
#include "firmware/crypto/backends/software/common/byte_strings.h"
#include "firmware/crypto/mceliece/hooks.h"
#include "firmware/crypto/words.h"

enum { M = MCELIECE_M, ROW_BYTES = ROW_STRIPS * STRIP_BYTES };

enum { MAX_PERIOD = 1 << 20 };

// Rows lie end to end, but skip the sets of the stack and of the matrix's own fields. A cache too
// small for that still gives the right results, by its slow path.
struct layout {
  size_t head;    // The bytes before the first row.
  size_t run;     // This many rows lie end to end,
  size_t period;  // and the next run starts this much later, in the same sets.
};

static struct layout choose_layout(void) {
  const size_t period = at_most(cache_total_bytes(), MAX_PERIOD);
  const size_t head = sizeof(struct matrix) + PIVOT_BLOCK * plane_pitch(STRIP_BYTES);
  const size_t skipped = head + CALLEE_STACK_BYTES;
  const size_t run = 2 * skipped <= period ? (period - skipped) / ROW_BYTES : PADDED_ROWS;
  return (struct layout){head, run, period};
}

static size_t row_offset(const struct layout* layout, size_t row) {
  return layout->head + row / layout->run * layout->period + row % layout->run * ROW_BYTES;
}

static void place_rows(struct matrix* matrix, const struct layout* layout) {
  for (size_t first = 0; first < PADDED_ROWS; first += layout->run) {
    uint8_t* start = (uint8_t*)matrix + row_offset(layout, first);
    for (size_t i = 0; i < at_most(layout->run, PADDED_ROWS - first); ++i) {
      matrix->rows[first + i] = start + i * ROW_BYTES;
    }
  }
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

// Wipes each row while it is still in the cache. A later pass would evict the key again.
static void take_key_and_wipe_rows(uint8_t* public_key, const struct matrix* matrix,
                                   bool systematic) {
  for (size_t row = 0; row < PADDED_ROWS; ++row) {
    if (systematic && row < MCELIECE_ROWS) {
      copy_key_row(public_key + row * MCELIECE_KEY_ROW_BYTES, matrix->rows[row]);
    }
    cache_set(matrix->rows[row], 0, ROW_BYTES / cache_line_bytes());
  }
}

// It wipes the matrix in parts.
static bool systemize_in(struct matrix* matrix, const struct layout* layout, uint8_t* public_key,
                         struct mceliece_ordering* ordering, const gf g[MCELIECE_T + 1]) {
  place_rows(matrix, layout);
  for (size_t strip = 0; strip < ROW_STRIPS; ++strip) fill_strip(matrix, strip, ordering->pi, g);

  PQVP_REGION_BEGIN("gaussian");
  const bool systematic = make_systematic(matrix, ordering);
  PQVP_REGION_END();

  wipe_lines((uintptr_t)matrix->scratch, (uintptr_t)matrix + layout->head);
  if (systematic) PQVP_REGION_BEGIN("copy");
  take_key_and_wipe_rows(public_key, matrix, systematic);
  if (systematic) PQVP_REGION_END();
  wipe_lines((uintptr_t)matrix, (uintptr_t)matrix->scratch);
  return systematic;
}

bool mceliece_systemize(uint8_t public_key[MCELIECE_PUBLIC_KEY_BYTES],
                        struct mceliece_ordering* ordering, const gf g[MCELIECE_T + 1]) {
  const struct layout layout = choose_layout();
  bool systematic;
  WITH_UNWIPED_WORKSPACE(
      matrix, row_offset(&layout, PADDED_ROWS - 1) + ROW_BYTES,
      systematic = systemize_in((struct matrix*)matrix, &layout, public_key, ordering, g));
  return systematic;
}

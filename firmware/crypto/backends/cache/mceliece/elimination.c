// Searching the rows for a pivot would cost as much as eliminating with it. So each row in turn
// takes its own first 1 as its pivot, in a secret column that the cache tests with an AND and a
// comparison. Sorting the rows by that column then gives an echelon form, whose pivots lie in
// public places.

#include "firmware/crypto/backends/cache/mceliece/elimination.h"

#include "firmware/crypto/backends/software/mceliece/bitsliced.h"
#include "firmware/crypto/constant_time.h"
#include "firmware/crypto/mceliece/semi_systematic.h"
#include "firmware/crypto/words.h"

// This many rows fit in the cache of the `pqc` platform.
enum { CACHED_ROWS = 768 / ROW_STRIPS };

enum { PIVOT_COLUMNS = MCELIECE_ROWS + (MCELIECE_SEMI_SYSTEMATIC ? MCELIECE_WINDOW_ROWS : 0) };

CACHE_INLINE void add_row_if(struct matrix* matrix, uint32_t condition, uint8_t* target,
                             const uint8_t* source, size_t line_bytes) {
  cache_set(matrix->mask, condition, strip_lines(0, line_bytes));
#pragma GCC unroll 2
  for (size_t strip = 0; strip < ROW_STRIPS; ++strip) {
    const size_t lines = strip_lines(strip, line_bytes);
    const size_t offset = strip * STRIP_BYTES;
    cache_and(matrix->product, matrix->mask, source + offset, lines);
    cache_xor(target + offset, target + offset, matrix->product, lines);
  }
}

// A strip in which only the pivot of this row is set.
static uint8_t* selector_of(struct matrix* matrix, size_t row) {
  return matrix->scratch + row % PIVOT_BLOCK * STRIP_BYTES;
}

// Clears, in `count` rows from `row` on, the pivots of the rows from `first` up to `end`.
CACHE_INLINE void clear_pivots(struct matrix* matrix, size_t row, size_t count, size_t first,
                               size_t end, size_t line_bytes) {
  const size_t lines = (PIVOT_COLUMNS - 1) / (8 * line_bytes) + 1;
  uint8_t* targets[ROW_GROUP];
#pragma GCC unroll 8
  for (size_t i = 0; i < count; ++i) targets[i] = matrix->rows[row + i];

  const uint8_t* selector = selector_of(matrix, first);
  for (size_t pivot = first; pivot < end; ++pivot, selector += STRIP_BYTES) {
    const uint8_t* source = matrix->rows[pivot];
#pragma GCC unroll 8
    for (size_t i = 0; i < count; ++i) {
      cache_and(matrix->product, targets[i], selector, lines);
      add_row_if(matrix, cache_compare(matrix->product, matrix->zero, lines), targets[i], source,
                 line_bytes);
    }
  }
}

// Negating a long number flips every bit above its lowest 1.
static bool choose_pivot(struct matrix* matrix, size_t row) {
  const any_word* words = (const any_word*)matrix->rows[row];
  any_word* selector = (any_word*)selector_of(matrix, row);
  uint32_t all_zero = 1;
  uint32_t zero_words = 0;
  uint32_t lowest = 0;
#pragma GCC unroll 64
  for (size_t i = 0; i < (PIVOT_COLUMNS + 31) / 32; ++i) {
    const uint32_t word = words[i];
    const uint32_t bit = word & ~(word - all_zero);
    selector[i] = bit;
    lowest |= bit;
    all_zero = value_barrier(word < all_zero);
    zero_words += all_zero;
  }
  const uint32_t lead = 32 * zero_words + count_ones(lowest - 1);
  matrix->leads[row] = (uint16_t)lead;
  // Public: too low a rank discards the attempt, and the next has an unrelated seed.
  return declassify(mask_if_less(lead, PIVOT_COLUMNS));
}

CACHE_INLINE bool separate_leads(struct matrix* matrix, size_t line_bytes) {
  cache_set(matrix->zero, 0, STRIP_BYTES / line_bytes);
  for (size_t row = 0; row < PIVOT_BLOCK; ++row) {
    cache_set(selector_of(matrix, row), 0, STRIP_BYTES / line_bytes);
  }
  for (size_t first = 0; first < MCELIECE_ROWS; first += PIVOT_BLOCK) {
    const size_t end = at_most(first + PIVOT_BLOCK, MCELIECE_ROWS);
    for (size_t group = first; group < MCELIECE_ROWS; group += ROW_GROUP) {
      clear_pivots(matrix, group, ROW_GROUP, first, at_most(group, end), line_bytes);
      for (size_t row = group; row < at_most(group + ROW_GROUP, end); ++row) {
        clear_pivots(matrix, row, 1, group, row, line_bytes);
        if (!choose_pivot(matrix, row)) return false;
      }
    }
  }
  return true;
}

// Orders the pairs of rows, among `count` from `first` on, whose numbers differ in the bit
// `distance`.
CACHE_INLINE void order_rows(struct matrix* matrix, size_t first, size_t count, size_t distance,
                             uint32_t descending, size_t line_bytes) {
  uint16_t* leads = matrix->leads + first;
  uint8_t* const* rows = matrix->rows + first;
  for (size_t i = 0; i + distance < count; i = (i + 1 + distance) & ~distance) {
    const uint32_t a = leads[i];
    const uint32_t b = leads[i + distance];
    const uint32_t exchange = value_barrier(b < a) ^ descending;
    const uint32_t change = (a ^ b) * exchange;
    leads[i] = (uint16_t)(a ^ change);
    leads[i + distance] = (uint16_t)(b ^ change);

    uint8_t* upper = rows[i];
    uint8_t* lower = rows[i + distance];
    cache_set(matrix->mask, exchange, strip_lines(0, line_bytes));
#pragma GCC unroll 2
    for (size_t strip = 0; strip < ROW_STRIPS; ++strip) {
      // Two rows may share a set, so no instruction names both.
      const size_t lines = strip_lines(strip, line_bytes);
      cache_copy(matrix->product, upper, lines);
      cache_xor(matrix->product, matrix->product, lower, lines);
      cache_and(matrix->product, matrix->product, matrix->mask, lines);
      cache_xor(lower, lower, matrix->product, lines);
      cache_xor(upper, upper, matrix->product, lines);
      upper += STRIP_BYTES;
      lower += STRIP_BYTES;
    }
  }
}

// A bitonic sort, depth first so that most of it works on rows that are in the cache.

// NOLINTNEXTLINE(misc-no-recursion): the depth is the logarithm of the count.
static void merge_rows(struct matrix* matrix, size_t first, size_t count, size_t distance,
                       uint32_t descending) {
  for (; distance > 0; distance /= 2) {
    WITH_LINE_BYTES(order_rows, matrix, first, count, distance, descending);
    if (count > CACHED_ROWS && count > distance) {
      merge_rows(matrix, first + distance, count - distance, distance / 2, descending);
      count = distance;
    }
  }
}

// `span` is a power of two, and at least `count`.
// NOLINTNEXTLINE(misc-no-recursion): as above.
static void sort_rows(struct matrix* matrix, size_t first, size_t count, size_t span,
                      uint32_t descending) {
  if (count < 2) return;
  sort_rows(matrix, first + count / 2, count - count / 2, span / 2, descending);
  sort_rows(matrix, first, count / 2, span / 2, descending ^ 1);
  merge_rows(matrix, first, count, span / 2, descending);
}

// A finished row has no other pivot's column set, so adding it changes no other coefficient.
CACHE_INLINE void substitute_back(struct matrix* matrix, size_t line_bytes) {
  for (size_t end = PADDED_ROWS, first; end > 0; end = first) {
    first = end - at_most(end, CACHED_ROWS);
    for (size_t row = at_most(end, MCELIECE_ROWS); row-- > 0;) {
      uint8_t* target = matrix->rows[row];
      const size_t group = row < first ? first / ROW_GROUP : row / ROW_GROUP;
      const uint8_t* coefficients = target + group;
      uint32_t own_pivot = row < first ? 0 : 1U << row % ROW_GROUP;
      for (uint8_t* const* sources = matrix->rows + group * ROW_GROUP;
           sources != matrix->rows + end; sources += ROW_GROUP) {
        const uint32_t bits = *coefficients++ ^ own_pivot;
        own_pivot = 0;
#pragma GCC unroll 8
        for (size_t i = 0; i < ROW_GROUP; ++i) {
          add_row_if(matrix, bits & 1U << i, target, sources[i], line_bytes);
        }
      }
    }
  }
}

bool make_systematic(struct matrix* matrix, struct mceliece_ordering* ordering) {
  if (!WITH_LINE_BYTES(separate_leads, matrix)) return false;
  sort_rows(matrix, 0, MCELIECE_ROWS, MCELIECE_ROWS > 1024 ? 2048 : 1024, 0);
  ordering->pivots = UINT32_MAX;
  if (MCELIECE_SEMI_SYSTEMATIC && !move_window_pivots(matrix, ordering)) return false;
  WITH_LINE_BYTES(substitute_back, matrix);
  return true;
}

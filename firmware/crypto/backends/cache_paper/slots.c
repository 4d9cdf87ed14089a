#define _DEFAULT_SOURCE  // NOLINT(bugprone-reserved-identifier): asks the C library for sbrk.

#include "firmware/crypto/backends/cache_paper/slots.h"

#include <pqvp/cache.h>

#ifdef KEM_NIST_API
#include <pqvp/memory.h>

#include "firmware/crypto/mceliece/parameters.h"

// A library has no heap. Its memory has room for the matrix in the paper's geometry, with the
// reserved slots and the gaps. Other geometries may need the cache's slow path to fit in it.
enum {
  MAX_SLOT_BYTES = PAPER_LINE_BYTES * PAPER_ROW_LINES,
  SPARE_SLOTS = 16,
  PADDED_ROW_BYTES = ((MCELIECE_VECTOR_BYTES - 1) / MAX_SLOT_BYTES + 1) * MAX_SLOT_BYTES,
  WORKSPACE_BYTES = (MCELIECE_ROWS + SPARE_SLOTS) * PADDED_ROW_BYTES,
};

static uint8_t* workspace(size_t bytes) {
  static _Alignas(MAX_SLOT_BYTES) uint8_t memory[WORKSPACE_BYTES] PQVP_UNINITIALIZED;
  (void)bytes;
  return memory;
}
#else
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

// The most that one instruction covers with the shortest lines. On a cache with wider rows, slots
// stop sharing bit lines, and the cache gets the same results by its slow path.
enum { MAX_SLOT_BYTES = 16 * CACHE_MAX_LINES };

// Not malloc, which would clear the memory a byte at a time.
static uint8_t* workspace(size_t bytes) {
  static uint8_t* start;
  static size_t size;
  if (bytes > size) {
    uint8_t* memory = sbrk((ptrdiff_t)(bytes + MAX_SLOT_BYTES));
    if ((intptr_t)memory == -1) {
      fprintf(stderr, "error: the heap lacks the %zu bytes that padded rows need\n", bytes);
      exit(EXIT_FAILURE);
    }
    start = memory + (0 - (uintptr_t)memory) % MAX_SLOT_BYTES;
    size = bytes;
  }
  return start;
}
#endif

size_t slot_size(size_t bytes) {
  const size_t row_bytes = cache_line_bytes() * cache_row_lines();
  const size_t unit = row_bytes < MAX_SLOT_BYTES ? row_bytes : MAX_SLOT_BYTES;
  return divide_up(bytes, unit) * unit;
}

struct slots lay_out_slots(size_t slot_bytes, size_t count, size_t reserved) {
  struct slots slots = {.line_bytes = cache_line_bytes(), .bytes = slot_bytes, .run = count};
  // A cache too small to set lines aside still gives the right results, by its slow path.
  const size_t capacity = cache_total_bytes() / slot_bytes;
  if (capacity > reserved) {
    slots.run = capacity - reserved;
    slots.gap_bytes = cache_total_bytes() - slots.run * slot_bytes;
  }
  const size_t gaps = (count - 1) / slots.run;
  const size_t bytes = (reserved + count) * slot_bytes + gaps * slots.gap_bytes;
#ifdef KEM_NIST_API
  if (bytes > WORKSPACE_BYTES) slots.gap_bytes = 0;
#endif
  slots.base = workspace(bytes);
  slots.first = reserved_slot(&slots, reserved);
  return slots;
}

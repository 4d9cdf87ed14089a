#pragma once

// Places operands for the compute cache. A slot is a whole number of cache rows, so all slots share
// bit lines. A few are reserved for masks and temporaries, and the others skip the addresses that
// map to those, so that the operands of one instruction never evict each other.

#include <stddef.h>
#include <stdint.h>

// The paper's geometry. Hot loops have a copy for it, in which the line counts are constants.
enum { PAPER_LINE_BYTES = 64, PAPER_ROW_LINES = 8 };

struct slots {
  uint8_t* base;
  size_t line_bytes;
  size_t bytes;  // The size of one slot.
  uint8_t* first;
  size_t run;        // This many slots lie end to end,
  size_t gap_bytes;  // and then comes a gap.
};

// The size of a slot that holds `bytes`.
size_t slot_size(size_t bytes);

// All layouts share one piece of memory, so making one invalidates the previous one.
struct slots lay_out_slots(size_t slot_bytes, size_t count, size_t reserved);

static inline uint8_t* reserved_slot(const struct slots* slots, size_t index) {
  return slots->base + index * slots->bytes;
}

static inline uint8_t* data_slot(const struct slots* slots, size_t index) {
  return slots->first + index * slots->bytes + index / slots->run * slots->gap_bytes;
}

static inline size_t divide_up(size_t value, size_t unit) { return (value + unit - 1) / unit; }

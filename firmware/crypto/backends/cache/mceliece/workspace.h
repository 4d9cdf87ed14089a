#pragma once

// Memory for the compute cache's operands, and the shape that they take in it.

#include <pqvp/cache.h>

// The geometry of `pqc`. Hot loops have a copy for its line size, in which line counts are
// constants and so cost no call. Data is cut into strips as wide as its rows.
enum { TUNED_LINE_BYTES = 64, STRIP_BYTES = 512 };

// The bytes below a workspace that share their sets with the stack of its user.
enum { WORKSPACE_STACK_BYTES = 4096 };

// Borrows heap, aligned to any line, that starts in the cache just after the caller's stack frame.
// The two then do not evict each other. Two can be open, and the later closes first.
uint8_t* workspace_open(size_t bytes);
void workspace_close(void);

// Addresses that are not this far apart, or a multiple of it, never share a set.
size_t workspace_period(void);

static inline size_t round_up(size_t value, size_t unit) {
  return (value + unit - 1) / unit * unit;
}

static inline size_t at_most(size_t value, size_t limit) { return value < limit ? value : limit; }

// The distance between the planes of a bit array, if each holds `bytes`.
static inline size_t plane_pitch(size_t bytes) {
  return round_up(bytes, cache_line_bytes() * cache_row_lines());
}

// Calls a CACHE_INLINE function whose last parameter is the line size.
#define WITH_LINE_BYTES(function, ...)                                              \
  (cache_line_bytes() == TUNED_LINE_BYTES ? function(__VA_ARGS__, TUNED_LINE_BYTES) \
                                          : function(__VA_ARGS__, cache_line_bytes()))

// Exchanges the bits of a and b that `mask` selects.
CACHE_INLINE void exchange_lines(void* a, void* b, const void* mask, void* spare, size_t lines) {
  cache_xor(spare, a, b, lines);
  cache_and(spare, spare, mask, lines);
  cache_xor(a, a, spare, lines);
  cache_xor(b, b, spare, lines);
}

// 1 if a and b differ, else 0. Unlike cache_differ, it spends no instruction on making a bool.
CACHE_INLINE uint32_t cache_compare(const void* a, const void* b, size_t lines) {
  uint32_t differ;
  __asm__ volatile(".insn r4 %1, %2, 0, %0, %3, %4, %5"
                   : "=r"(differ)
                   : "i"(CACHE_OPCODE_LINES), "i"(CACHE_CCMP), "r"(a), "r"(b), "r"(lines)
                   : "memory");
  return differ;
}

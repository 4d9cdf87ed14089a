#pragma once

// Memory for the compute cache's operands, and the shape that they take in it.

#include <pqvp/cache.h>

#include "firmware/crypto/backends/cache/mceliece/wipe.h"

// The geometry of `pqc`. Hot loops have a copy for its line size, in which line counts are
// constants and so cost no call. Data is cut into strips as wide as its rows.
enum { TUNED_LINE_BYTES = 64, STRIP_BYTES = 512 };

// More than the frames of all that the owner of a workspace calls. They lie just below it.
enum { CALLEE_STACK_BYTES = 6144 };

static inline uint8_t* first_strip_of(uint8_t* room) {
  return room + (0 - (uintptr_t)room) % STRIP_BYTES;
}

static inline void wipe_workspace(uint8_t* const* workspace) {
  wipe_lines_below_sp((uintptr_t)*workspace - CALLEE_STACK_BYTES);
}

// Declares `name` as a pointer to that many bytes of the stack, aligned to any line. There they
// cannot evict the frames around them, unless they fill the cache.
//
// Their number depends on the geometry, so the table of stack depths cannot tell how far to wipe.
// Instead, when the scope ends, the room is freed and then wiped, with the frames below it.
#define WORKSPACE(name, bytes)                            \
  uint8_t* name __attribute__((cleanup(wipe_workspace))); \
  uint8_t name##_room[(bytes) + STRIP_BYTES];             \
  (name) = first_strip_of(name##_room)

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

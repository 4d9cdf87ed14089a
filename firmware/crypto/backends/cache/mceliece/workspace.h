#pragma once

// Memory for the compute cache's operands, and the shape that they take in it.

#include <pqvp/cache.h>
#include <pqvp/kem.h>

#include "firmware/crypto/backends/cache/mceliece/wipe.h"

// The geometry of `pqc`. Hot loops have a copy for its line size, in which line counts are
// constants and so cost no call. Data is cut into strips as wide as its rows.
enum { TUNED_LINE_BYTES = 64, STRIP_BYTES = 512 };

// More than the frames of all that works in a workspace. They lie just below it.
enum { CALLEE_STACK_BYTES = 8192 };

static inline uint8_t* first_strip_of(uint8_t* room) {
  return room + (0 - (uintptr_t)room) % STRIP_BYTES;
}

// An application need not define these.
#pragma weak pqvp_kem_borrow
#pragma weak pqvp_kem_give_back

// Evaluates `work`, in which `name` points to that many bytes, aligned to any line. Unless the
// application lends them, they are on the stack, where they cannot evict the frames around them.
// `work` must wipe them.
//
// Their number depends on the geometry, so the table of stack depths cannot tell how deep the
// frames below them are. Those are wiped here instead, once the stack has been freed, so that an
// interrupt can no longer save registers there.
#define WITH_UNWIPED_WORKSPACE(name, bytes, work)                                    \
  do {                                                                               \
    const size_t name##_size = (bytes) + STRIP_BYTES;                                \
    uint8_t* const name##_loan = pqvp_kem_borrow ? pqvp_kem_borrow(name##_size) : 0; \
    uintptr_t name##_floor;                                                          \
    {                                                                                \
      uint8_t name##_room[name##_loan ? STRIP_BYTES : name##_size];                  \
      uint8_t* const name = first_strip_of(name##_loan ? name##_loan : name##_room); \
      name##_floor = (uintptr_t)first_strip_of(name##_room);                         \
      __asm__ volatile("" : : "r"(name##_room) : "memory");                          \
      work;                                                                          \
    }                                                                                \
    wipe_lines(name##_floor - CALLEE_STACK_BYTES, name##_floor);                     \
    if (name##_loan) pqvp_kem_give_back(name##_loan, name##_size);                   \
  } while (0)

// The same, and it wipes the workspace too.
#define WITH_WORKSPACE(name, bytes, work)                              \
  do {                                                                 \
    const size_t name##_bytes = (bytes);                               \
    WITH_UNWIPED_WORKSPACE(name, name##_bytes, {                       \
      (work);                                                          \
      wipe_lines((uintptr_t)(name), (uintptr_t)(name) + name##_bytes); \
    });                                                                \
  } while (0)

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

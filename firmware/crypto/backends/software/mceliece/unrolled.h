#pragma once

// For kernels whose small arrays must become registers, and whose arguments must become constants.

#define INLINE static inline __attribute__((always_inline))
#define UNROLLED _Pragma("GCC unroll 32")

// A small form keeps such a loop, so that its kernel fits an instruction cache of 4 KiB.
#ifdef KEM_SMALL
#define UNROLLED_UNLESS_SMALL _Pragma("GCC unroll 1")
#else
#define UNROLLED_UNLESS_SMALL UNROLLED
#endif

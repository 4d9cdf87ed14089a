#pragma once

// For kernels whose small arrays must become registers, and whose arguments must become constants.

#define INLINE static inline __attribute__((always_inline))
#define UNROLLED _Pragma("GCC unroll 32")

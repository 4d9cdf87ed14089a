#pragma once

#include <stddef.h>
#include <stdint.h>

// A kernel may read and write this many words of each array for each of its `count` steps, and
// 256 words in any case.
enum { kWordsPerStep = 4 };

typedef uint32_t kernel_t(void* restrict out, const void* restrict left, const void* restrict right,
                          size_t count);

// clang-format off
#define EACH_KERNEL(X) \
  X(add_words) X(store_positive) X(take_strided) X(look_up) \
  X(scatter) X(mix_pixels) X(interleave) X(multiply_wide) \
  X(multiply_high) X(add_saturating) X(average) X(divide) \
  X(dot_product) X(find_largest) X(count_equal) X(reverse)
// clang-format on

#define DECLARE_KERNEL(name) kernel_t name;
EACH_KERNEL(DECLARE_KERNEL)

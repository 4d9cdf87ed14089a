// Plain loops for Clang to vectorise.
#include "kernels.h"

// The body is one step, `i`, from the arrays `a` and `b` to the array `o` or to `result`.
// NOLINTBEGIN(bugprone-macro-parentheses)
#define KERNEL(name, out_t, in_t, body)                                                    \
  uint32_t name(void* restrict out, const void* restrict left, const void* restrict right, \
                size_t count) {                                                            \
    out_t* const o = out;                                                                  \
    const in_t* const a = left;                                                            \
    const in_t* const b = right;                                                           \
    uint32_t result = 0;                                                                   \
    (void)o;                                                                               \
    for (size_t i = 0; i < count; ++i) body return result;                                 \
  }
// NOLINTEND(bugprone-macro-parentheses)

KERNEL(add_words, uint32_t, uint32_t, { o[i] = a[i] + (b[i] ^ (uint32_t)i); })
KERNEL(store_positive, int32_t, int32_t, {
  if (a[i] > 0) o[i] = b[i];
})
KERNEL(take_strided, uint32_t, uint32_t, { o[i] = a[4 * i] - b[i]; })
KERNEL(look_up, uint32_t, uint32_t, { o[i] = a[b[i] % 256]; })
KERNEL(scatter, uint32_t, uint32_t, { o[b[i] % 256] = a[i]; })
KERNEL(mix_pixels, uint8_t, uint8_t,
       { o[i] = (uint8_t)(a[3 * i] + (a[3 * i + 1] ^ a[3 * i + 2]) + b[i]); })
KERNEL(interleave, uint16_t, uint16_t, {
  o[2 * i] = a[i];
  o[2 * i + 1] = b[i];
})
KERNEL(multiply_wide, int32_t, int16_t, { o[i] = a[i] * b[i]; })
KERNEL(multiply_high, int16_t, int16_t, { o[i] = (int16_t)(a[i] * b[i] >> 16); })
KERNEL(add_saturating, int16_t, int16_t, {
  const int sum = a[i] + b[i];
  const int capped = sum > INT16_MAX ? INT16_MAX : sum;
  o[i] = (int16_t)(capped < INT16_MIN ? INT16_MIN : capped);
})
KERNEL(average, uint8_t, uint8_t, { o[i] = (uint8_t)((a[i] + b[i] + 1) / 2); })
KERNEL(divide, uint32_t, uint32_t, { o[i] = a[i] / (b[i] >> 20 | 1); })
KERNEL(dot_product, void, int8_t, { result += (uint32_t)(a[i] * b[i]); })
KERNEL(find_largest, void, uint32_t, {
  if ((a[i] & b[i]) > result) result = a[i] & b[i];
})
KERNEL(count_equal, void, uint8_t, { result += a[i] == b[i]; })
KERNEL(reverse, uint32_t, uint32_t, { o[i] = a[count - 1 - i] ^ b[i]; })

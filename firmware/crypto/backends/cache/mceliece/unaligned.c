#include "firmware/crypto/backends/cache/mceliece/unaligned.h"

enum { BURST = 16 };

void copy_words(void* out, const void* in, size_t bytes) {
  uint8_t* to = out;
  const uint8_t* from = in;
  const uint8_t* end = from + bytes;
  for (; end - from >= 4 * BURST; from += 4 * BURST, to += 4 * BURST) {
    uint32_t words[BURST];
#pragma GCC unroll 16
    for (size_t i = 0; i < BURST; ++i) words[i] = load_anywhere(from + 4 * i);
#pragma GCC unroll 16
    for (size_t i = 0; i < BURST; ++i) store_anywhere(to + 4 * i, words[i]);
  }
  for (; from != end; from += 4, to += 4) store_anywhere(to, load_anywhere(from));
}

// This replaces picolibc's memcpy, which copies keys and ring elements a byte at a time. It is not
// a hook, because the compiler also calls it by this name to copy structures.

#include <string.h>

#include "firmware/crypto/backends/software/common/byte_strings.h"

void* memcpy(void* restrict out, const void* restrict in, size_t bytes) {
  copy_string(out, in, bytes);
  return out;
}

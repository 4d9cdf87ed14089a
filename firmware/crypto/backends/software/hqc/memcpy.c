// The KEM copies keys and ring elements, and picolibc's memcpy goes a byte at a time.

#include <string.h>

#include "firmware/crypto/backends/software/common/byte_strings.h"

void* memcpy(void* restrict out, const void* restrict in, size_t bytes) {
  copy_string(out, in, bytes);
  return out;
}

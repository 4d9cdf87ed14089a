#include "firmware/crypto/backends/cache/mceliece/workspace.h"

enum { MOST_PLANES = 32 };

// Repeats the widest instruction of each kind on zeros; see docs/reference/blocks/cache.md.
void wipe_cache_latches(void) {
  const size_t pitch = plane_pitch(1);
  const size_t zero_bytes = round_up(MOST_PLANES * cache_line_bytes(), 2 * pitch);
  uint8_t room[zero_bytes + MOST_PLANES * pitch + STRIP_BYTES];
  uint8_t* zeros = first_strip_of(room);
  uint8_t* results = zeros + zero_bytes;
  wipe_lines((uintptr_t)zeros, (uintptr_t)results);

  cache_array_configure(2, 1);
  cache_array_multiply(results, zeros, zeros, at_most(cache_row_lines(), CACHE_MAX_LINES));
  cache_array_configure(MOST_PLANES, 1);
  cache_to_planes(results, zeros, 1);
  cache_array_configure(1, 1);
}

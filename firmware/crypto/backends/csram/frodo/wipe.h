#pragma once

#include "firmware/crypto/backends/csram/frodo/rows.h"

// Zeroes the workspace. The library's other lines of the C-SRAM hold only A, which is public.
static inline void frodo_wipe_csram(void) {
  const uint32_t first = csram_line_of(&frodo_workspace);
#pragma GCC unroll 2
  for (uint32_t i = 0; i < sizeof frodo_workspace / CSRAM_LINE_BYTES; ++i) {
    csram_broadcast32(first + i, 0);
  }
  csram_copy(first, first);  // This refills the pipeline's latches.
}

#define _DEFAULT_SOURCE  // NOLINT(bugprone-reserved-identifier): asks the C library for sbrk.

#include "firmware/crypto/backends/cache/mceliece/workspace.h"

#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

enum { MAX_PERIOD = 1 << 20 };

// The most that a caller's inner loops keep on the stack. The workspace avoids those cache sets.
enum { FRAME_BYTES = 1536 };

static size_t loans[2];
static size_t open_count;

size_t workspace_period(void) { return at_most(cache_total_bytes(), MAX_PERIOD); }

uint8_t* workspace_open(size_t bytes) {
  const size_t period = workspace_period();
  const size_t borrowed = bytes + period;
  loans[open_count++] = borrowed;
  uint8_t* memory = sbrk((ptrdiff_t)borrowed);
  if ((intptr_t)memory == -1) {
    fprintf(stderr, "error: the heap lacks the %zu bytes that the cache's operands need\n",
            borrowed);
    exit(EXIT_FAILURE);
  }
  const uintptr_t frame = (uintptr_t)__builtin_frame_address(0);
  const uintptr_t after_frame = round_up(frame + FRAME_BYTES, STRIP_BYTES);
  return memory + (after_frame - (uintptr_t)memory) % period;
}

void workspace_close(void) { sbrk(-(ptrdiff_t)loans[--open_count]); }

#pragma once

#include "firmware/crypto/library/wipe_stack.h"

// An array whose size depends on VLEN may push its owner's callees deeper than the table of stack
// depths knows, and they may have saved registers with secrets. The owner calls this last.
static inline __attribute__((always_inline)) void wipe_frames_below_array(void) {
  wipe_stack(1024);
  __asm__ volatile("");  // A tail call would come after the array is gone.
}

#pragma once

// Wiping with the cache, which clears a whole row in one step.

#include <stdint.h>

// Zeroes the lines from the one that holds `first` up to but not including the one that holds
// `end`.
void wipe_lines(uintptr_t first, uintptr_t end);

// Replaces what the cache's latches keep of earlier instructions, and resets the array format.
void wipe_cache_latches(void);

#pragma once

// The blocks that a back end uses. The build defines KEM_USES_NAME for each.

#include <stdbool.h>

static inline bool blocks_are_fit(void) { return true; }

static inline void wipe_blocks(void) {}

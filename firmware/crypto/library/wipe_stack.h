#pragma once

#include <stddef.h>

// Clears the registers that a callee may leave changed, and at least `bytes` below sp.
void wipe_stack(size_t bytes);

#pragma once

#include "firmware/crypto/mceliece/syndrome.h"

// Kernel: skips the identity, and loads the error once for a block of rows.
extern const struct mceliece_variant mceliece_blocked_variant;

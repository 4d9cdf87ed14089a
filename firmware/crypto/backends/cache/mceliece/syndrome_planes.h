#pragma once

#include "firmware/crypto/mceliece/syndrome.h"

// Multiplies in the cache, on the key as it lies.
extern const struct mceliece_variant mceliece_planes_variant;

#pragma once

#include "firmware/crypto/mceliece/syndrome.h"

// Multiplies in the cache, without rearranging the key first.
extern const struct mceliece_variant mceliece_planes_variant;

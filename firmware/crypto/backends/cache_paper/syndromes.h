#pragma once

#include "firmware/crypto/mceliece/hooks.h"

extern const struct mceliece_variant mceliece_cache_variant;
extern const struct mceliece_variant mceliece_transposed_cache_variant;

#pragma once

#include <stddef.h>
#include <stdint.h>

// Kernel: all ones if `position` is in the list, or else zero. All are below 2^31.
uint32_t hqc_mask_if_listed(uint32_t position, const uint32_t* list, size_t count);

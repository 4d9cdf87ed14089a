#pragma once

// Kernel: ascending sorts whose branches and addresses depend only on `count`.

#include <stddef.h>
#include <stdint.h>

void sort31(uint32_t* values, size_t count);  // Every value is below 2^31.
void sort63(uint64_t* values, size_t count);  // Every value is below 2^63.

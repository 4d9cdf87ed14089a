#pragma once

#include <stdbool.h>
#include <stddef.h>

// Kernel: by row operations, turns the matrix's columns from `first` up to but not including `end`
// into those of the identity, as the earlier ones already are. False if one has no pivot.
bool mceliece_eliminate(size_t first, size_t end);

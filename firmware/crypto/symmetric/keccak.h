#pragma once

#include <stdint.h>

enum { KECCAK_LANES = 25 };

// Kernel: Keccak-f[1600] of FIPS 202. Lane (x, y) is at index x + 5y.
void keccak_permute(uint64_t lanes[KECCAK_LANES]);

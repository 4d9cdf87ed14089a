#pragma once

// Kernel: the steps of FixedWeight that compare each position with many things.

#include <stdint.h>

#include "firmware/crypto/mceliece/parameters.h"

enum { ERROR_WORDS = (MCELIECE_N + 31) / 32 };

// Secret, and nonzero if two positions are the same.
uint32_t error_positions_repeat(const uint32_t positions[MCELIECE_T]);

// The positions must be distinct.
void error_positions_set(uint32_t error[ERROR_WORDS], const uint32_t positions[MCELIECE_T]);

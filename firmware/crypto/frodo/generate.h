#pragma once

// The public n x n matrix A, a row at a time. A set links the version on AES or that on SHAKE.

#include <stddef.h>
#include <stdint.h>

enum { FRODO_SEED_A_BYTES = 16 };

void frodo_generate_start(const uint8_t seed[FRODO_SEED_A_BYTES]);

// `n` is a multiple of 8.
void frodo_generate_row(uint16_t* row, size_t n, uint32_t index);

#pragma once

#include <stdint.h>

// Kernel: the carry-less product of two words, low word first. This is the leaf of Karatsuba.
void hqc_word_product(uint64_t product[2], uint64_t a, uint64_t b);

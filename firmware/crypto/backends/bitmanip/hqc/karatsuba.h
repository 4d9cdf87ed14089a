#pragma once

// The products that Toom's method in product.c ends in.

#include "firmware/crypto/hqc/hooks.h"

#if HQC_LEVEL == 1
enum { KARATSUBA_WORDS = 64 };
#elif HQC_LEVEL == 3
enum { KARATSUBA_WORDS = 128 };
#else
enum { KARATSUBA_WORDS = 72 };
#endif

// The carry-less product of two operands of KARATSUBA_WORDS words, low word first.
void hqc_karatsuba_product(uint32_t* product, const uint32_t* a, const uint32_t* b);

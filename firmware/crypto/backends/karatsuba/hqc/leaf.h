#pragma once

// The product at the leaves of Karatsuba. The assembler reads this too.

#if HQC_LEVEL == 1
#define LEAF_WORDS 35
#define KARATSUBA_LEVELS 4
#elif HQC_LEVEL == 3
#define LEAF_WORDS 36
#define KARATSUBA_LEVELS 5
#else
#define LEAF_WORDS 29
#define KARATSUBA_LEVELS 6
#endif

#ifndef __ASSEMBLER__

#include <stdint.h>

// Kernel. The product overlaps neither operand.
void hqc_leaf_product(uint32_t product[2 * LEAF_WORDS], const uint32_t a[LEAF_WORDS],
                      const uint32_t b[LEAF_WORDS]);

#endif

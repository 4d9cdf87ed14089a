#pragma once

// The size of the operands of hqc_leaf_product. These are macros because the assembler reads them.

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

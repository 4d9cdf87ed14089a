#pragma once

// The kernels keep values in the vector unit from one PQVP_VECTOR_ASM to the next, so the compiler
// must leave the unit alone.

#include <pqvp/vector.h>

#include "firmware/crypto/library/vectorising.h"

#if KEM_COMPILER_MAY_VECTORISE
#error "Compile this back end with a -march that has no vector extension. It needs none."
#endif

#pragma once

// Whether the compiler may use the vector unit for plain C. GCC 12 never does. For Clang, the SDK's
// CMake and make files pass -mno-implicit-float, which forbids it, and say so with a definition.
#if defined(__riscv_vector) && (defined(__clang__) || __GNUC__ > 12) && \
    !defined(KEM_NO_IMPLICIT_FLOAT)
#define KEM_COMPILER_MAY_VECTORISE 1
#else
#define KEM_COMPILER_MAY_VECTORISE 0
#endif

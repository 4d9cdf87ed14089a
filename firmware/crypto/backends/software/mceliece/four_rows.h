#pragma once

#include "firmware/crypto/mceliece/parameters.h"

// Adds a word of each of four rows of the key, masked by a word of the error, to the rows' sums.
// `third` points into the third row. In assembly, because the compiler would spill the sums.
#define ADD_FOUR_ROWS(sums, third, offset, error_word)                                     \
  do {                                                                                     \
    uint32_t even, odd;                                                                    \
    __asm__ volatile(                                                                      \
        "lw %4, %8 - 2 * %9(%6)\n lw %5, %8 - %9(%6)\n"                                    \
        "and %4, %4, %7\n and %5, %5, %7\n xor %0, %0, %4\n xor %1, %1, %5\n"              \
        "lw %4, %8(%6)\n lw %5, %8 + %9(%6)\n"                                             \
        "and %4, %4, %7\n and %5, %5, %7\n xor %2, %2, %4\n xor %3, %3, %5"                \
        : "+r"((sums)[0]), "+r"((sums)[1]), "+r"((sums)[2]), "+r"((sums)[3]), "=&r"(even), \
          "=&r"(odd)                                                                       \
        : "r"(third), "r"(error_word), "i"(offset), "i"(MCELIECE_KEY_ROW_BYTES)            \
        : "memory");                                                                       \
  } while (0)

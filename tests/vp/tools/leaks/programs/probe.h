#pragma once

#include <pqvp/hints.h>
#include <pqvp/initialised.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

#define APART __attribute__((noipa))
#define INLINE static inline __attribute__((always_inline))
#define BRANCH_ON(word) __asm__ volatile("beqz %0, 1f\n1:" : : "r"(word))
#define WORD(address) (*(volatile uint32_t*)(address))
// Makes the compiler forget what memory holds, and keeps a call before it from being a tail call.
#define HIDE(address) __asm__ volatile("" : : "r"(address) : "memory")
// For --check-leaks and --check-uninitialised at once.
#define MARK(address, bytes)                 \
  do {                                       \
    PQVP_SECRET(address, bytes);             \
    PQVP_MARK_UNINITIALISED(address, bytes); \
  } while (0)
